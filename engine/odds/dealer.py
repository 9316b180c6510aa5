"""How the dealer's hand ends, for many shoes at once.

Only the sets of cards on which the dealer still draws are listed: a few hundred at most. Each
one's chance is its parent's times one factor, and the last card is a matrix product.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from engine.dealer import dealer_draws
from engine.hand import BLACKJACK, Total
from engine.odds.counts import (
    ACE,
    RANKS,
    AnyCard,
    Counts,
    Impossible,
    check_counts,
    points_in,
    upcard_rank,
)
from engine.odds.draws import NOTHING, Floats, Ints, all_draws
from engine.shoe import MOST_DEALER_POINTS

# An ending is an index: first one for each total in STANDING, then NATURAL, then BUST.
STANDING = range(17, BLACKJACK + 1)
NATURAL, BUST = len(STANDING), len(STANDING) + 1
ENDINGS = BUST + 1

# This caps sets times shoes in a batch, so that its arrays fit in the processor's cache.
_CELLS_AT_ONCE = 48_000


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
    tree = _build_tree(upcard, hit_soft_17)
    chances = np.empty((ENDINGS, shoes.shape[1]))
    step = _CELLS_AT_ONCE // max(len(tree.factor_of), len(tree.last_cards))
    for start in range(0, shoes.shape[1], step):
        chances[:, start : start + step] = tree.endings(shoes[:, start : start + step].copy())
    return chances


@dataclass(frozen=True, slots=True)
class _Tree:
    """The sets on which the dealer draws, smallest first. Each adds a card to its parent."""

    ranks: Ints
    """For each factor, the index of the added card's rank."""
    copies: Floats
    """For each factor, how many cards of that rank the parent holds."""
    sizes: Ints
    """For each factor, how many cards the set holds."""
    factor_of: Ints
    generations: tuple[tuple[slice, Ints], ...]
    """For each size of set, the slice that holds those sets and the index of each one's parent."""
    sums: Floats
    """A matrix with a column for each set, weighted by the set's number of orderings.

    Its first rows add up the sets' chances by total. Its last `ENDINGS` rows count the cards that
    would give each ending but are already in the set, so that they can be subtracted.
    """
    last_cards: Floats
    """A matrix with a row for each ending and rank, and a column for each total.

    An entry is 1 if drawing that rank on that total gives that ending.
    """

    def endings(self, shoes: Floats) -> Floats:
        left = shoes.sum(axis=0) - np.arange(len(self.generations) + 1)[:, None]
        shares = 1 / np.maximum(left, 1)
        # A set's row of `chances` is the chance of drawing its cards in one given order, and then
        # one particular card of those left.
        factors = shoes.take(self.ranks, axis=0)
        factors -= self.copies
        factors *= shares.take(self.sizes, axis=0)
        chances = factors.take(self.factor_of, axis=0)
        chances[NOTHING] = shares[0]
        for generation, parents in self.generations:
            chances[generation] *= chances.take(parents, axis=0)
        sums = self.sums @ chances
        by_card = (self.last_cards @ sums[:-ENDINGS]).reshape(ENDINGS, len(RANKS), -1)
        result: Floats = np.einsum("ers,rs->es", by_card, shoes) - sums[-ENDINGS:]
        return result


@cache  # The cache holds at most 20 trees: 10 upcards, with and without hit_soft_17.
def _build_tree(upcard: int, hit_soft_17: bool) -> _Tree:
    draws = all_draws()
    known = draws.starts[STANDING.start - upcard]
    # A total's number is twice the points drawn, plus 1 if the hand has an ace.
    total_of = 2 * draws.points[:known] + (draws.has_ace[:known] | (upcard == ACE))
    totals = [(upcard + number // 2, bool(number % 2)) for number in range(total_of.max() + 1)]
    draws_on = np.array([dealer_draws(Total.from_points(*each), hit_soft_17) for each in totals])
    orderings = draws.orderings(np.array([NOTHING]), draws_on[total_of])
    sets = np.flatnonzero(orderings * draws_on[total_of])
    sets = sets[np.argsort(draws.counts[:, sets].sum(axis=0), kind="stable")]
    counts = draws.counts[:, sets]
    sizes = counts.sum(axis=0).astype(np.intp)

    # Any parent will do: every order of the same cards is equally likely.
    origin = np.zeros(len(draws) + 1, dtype=np.intp)
    origin[draws.after[sets].ravel()] = np.arange(len(sets) * len(RANKS))
    parents, ranks = np.divmod(origin[sets], len(RANKS))
    each_factor = np.array([ranks, counts[ranks, parents], sizes], dtype=np.intp)
    factors, factor_of = np.unique(each_factor, axis=1, return_inverse=True)
    edges = np.searchsorted(sizes, range(1, sizes[-1] + 2)).tolist()

    last_cards = _last_cards(totals, upcard, hit_soft_17)
    reached = np.bincount(total_of[sets], minlength=len(totals))
    used = np.flatnonzero(reached * last_cards.any(axis=(0, 1)))
    held = (last_cards[:, :, total_of[sets]] * counts).sum(axis=1)
    return _Tree(
        ranks=factors[0],
        copies=factors[1, :, None].astype(float),
        sizes=factors[2],
        factor_of=factor_of.ravel(),
        generations=tuple((slice(a, b), parents[a:b]) for a, b in pairwise(edges)),
        sums=np.vstack([used[:, None] == total_of[sets], held]) * orderings[sets],
        last_cards=last_cards[:, :, used].reshape(-1, len(used)),
    )


def _last_cards(totals: list[tuple[int, bool]], upcard: int, hit_soft_17: bool) -> Floats:
    ends = np.zeros((ENDINGS, len(RANKS), len(totals)))
    for number, (points, has_ace) in enumerate(totals):
        for rank in RANKS:
            total = Total.from_points(points + rank, has_ace or rank == ACE)
            if total.is_bust:
                ends[BUST, rank - 1, number] = 1
            elif total.score == BLACKJACK and points == upcard:
                ends[NATURAL, rank - 1, number] = 1
            elif not dealer_draws(total, hit_soft_17):
                ends[STANDING.index(total.score), rank - 1, number] = 1
    return ends
