"""How the dealer's hand ends."""

from dataclasses import dataclass

import numpy as np

from engine.odds._dealer_tree import ENDINGS, STANDING, build_tree
from engine.odds.counts import AnyCard, Counts, Impossible, check_counts, points_in, upcard_rank
from engine.odds.draws import Floats
from engine.shoe import MOST_DEALER_POINTS


@dataclass(frozen=True, slots=True)
class DealerChances:
    """The chance of each way that the dealer's hand can end. The chances add up to 1."""

    totals: dict[int, float]
    """The chance of each total from 17 to 21, not counting naturals."""
    natural: float
    bust: float


def dealer_chances(upcard: AnyCard, unseen: Counts, hit_soft_17: bool) -> DealerChances:
    """How the dealer ends, as seen before the peek or in a game without a hole card."""
    upcard = upcard_rank(upcard)
    check_counts(unseen)
    if upcard + points_in(unseen) < MOST_DEALER_POINTS:
        raise Impossible("too few cards are left to be sure of finishing the dealer's hand")
    shoes = np.array(unseen, dtype=float)[:, None]
    *totals, natural, bust = endings(upcard, hit_soft_17, shoes)[:, 0].clip(0, 1).tolist()
    return DealerChances(dict(zip(STANDING, totals, strict=True)), natural, bust)


def endings(upcard: int, hit_soft_17: bool, shoes: Floats) -> Floats:
    """Return the chances, with a row for each ending and a column for each shoe."""
    tree = build_tree(upcard, hit_soft_17)
    by_card = tree.weights(np.eye(ENDINGS)) @ tree.chances(shoes)
    chances: Floats = (by_card[:, :-1] * shoes).sum(axis=1) - by_card[:, -1]
    return chances
