"""The tree of the dealer's draws, which values many shoes at once.

Only the sets of cards on which the dealer still draws are listed: a few hundred at most. Each
one's chance is its parent's times one factor, and the last card is a matrix product.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.dealer import dealer_draws
from engine.hand import BLACKJACK, Total
from engine.odds.counts import (
    ACE,
    RANKS,
)
from engine.odds.draws import NOTHING, Floats, Ints, all_draws

# An ending is an index: first one for each total in STANDING, then NATURAL, then BUST.
STANDING = range(17, BLACKJACK + 1)
NATURAL, BUST = len(STANDING), len(STANDING) + 1
ENDINGS = BUST + 1

# Standing on a score below 16 has the same result as standing on 16.
_SCORES = range(STANDING.start - 1, BLACKJACK + 1)

# This caps sets times shoes in a batch, so that its arrays fit in the processor's cache.
_CELLS_AT_ONCE = 24_000


def standing_returns(
    upcard: int, hit_soft_17: bool, has_naturals: bool, scores: Ints, shoes: Floats
) -> Floats:
    """What comes back from one unit that stands on each score, off each shoe."""
    tree = build_tree(upcard, hit_soft_17)
    weights = _score_weights(upcard, hit_soft_17, has_naturals)
    # Shoes are put in order of score, so that each score takes one small matrix product.
    kinds = np.maximum(scores - _SCORES.start, 0).astype(np.uint8)
    order = kinds.argsort(kind="stable")
    edges = [0, *np.bincount(kinds).cumsum().tolist()]
    result = np.empty(len(order))
    step = _CELLS_AT_ONCE // len(tree.factor_of)
    for start in range(0, len(order), step):
        places = order[start : start + step]
        batch = shoes.take(places, axis=1)
        chances = tree.chances(batch)
        by_card = np.empty((len(RANKS) + 1, len(places)))
        for kind, (first, last) in enumerate(pairwise(edges)):
            first, last = max(first - start, 0), min(last - start, step)
            if first < last:
                np.matmul(weights[kind], chances[:, first:last], out=by_card[:, first:last])
        result[places] = np.einsum("rs,rs->s", by_card[:-1], batch) - by_card[-1]
    return result


@cache  # The cache holds at most two arrays for each tree.
def _score_weights(upcard: int, hit_soft_17: bool, has_naturals: bool) -> Floats:
    standing = [1.0 + np.sign(np.array(_SCORES) - total) for total in STANDING]
    payouts = [*standing, standing[-1] * (not has_naturals), np.full(len(_SCORES), 2)]
    return build_tree(upcard, hit_soft_17).weights(np.array(payouts).T)


@dataclass(frozen=True, slots=True)
class Tree:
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
    counts: NDArray[np.uint8]
    """The number of cards, with a row for each rank and a column for each set."""
    orderings: Floats
    ends: NDArray[np.uint8]
    """The ending that each rank gives each set, or `ENDINGS` if the dealer draws again."""

    def weights(self, payouts: Floats) -> Floats:
        """Build a matrix, with a column for each set, for each row of payouts by ending.

        A rank's row says what one card of that rank pays as the last card. The last row says what
        the cards already in the set would pay, so that they can be subtracted.
        """
        paid = np.hstack([payouts, np.zeros((len(payouts), 1))])[:, self.ends] * self.orderings
        held = (paid * self.counts).sum(axis=1, keepdims=True)
        return np.ascontiguousarray(np.concatenate([paid, held], axis=1))

    def chances(self, shoes: Floats) -> Floats:
        """The chance of each set's cards in one given order, and then one particular card."""
        left = shoes.sum(axis=0) - np.arange(len(self.generations) + 1)[:, None]
        shares = 1 / np.maximum(left, 1)
        factors = shoes.take(self.ranks, axis=0)
        factors -= self.copies
        factors *= shares.take(self.sizes, axis=0)
        chances = factors.take(self.factor_of, axis=0)
        chances[NOTHING] = shares[0]
        for generation, parents in self.generations:
            chances[generation] *= chances.take(parents, axis=0)
        return chances


@cache  # The cache holds at most 20 trees: 10 upcards, with and without hit_soft_17.
def build_tree(upcard: int, hit_soft_17: bool) -> Tree:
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

    return Tree(
        ranks=factors[0],
        copies=factors[1, :, None].astype(float),
        sizes=factors[2],
        factor_of=factor_of.ravel(),
        generations=tuple((slice(a, b), parents[a:b]) for a, b in pairwise(edges)),
        counts=counts.astype(np.uint8),
        orderings=orderings[sets],
        ends=_ends(totals, upcard, hit_soft_17)[:, total_of[sets]],
    )


def _ends(totals: list[tuple[int, bool]], upcard: int, hit_soft_17: bool) -> NDArray[np.uint8]:
    ends = np.full((len(RANKS), len(totals)), ENDINGS, dtype=np.uint8)
    for number, (points, has_ace) in enumerate(totals):
        for rank in RANKS:
            total = Total.from_points(points + rank, has_ace or rank == ACE)
            if total.is_bust:
                ends[rank - 1, number] = BUST
            elif total.score == BLACKJACK and points == upcard:
                ends[rank - 1, number] = NATURAL
            elif not dealer_draws(total, hit_soft_17):
                ends[rank - 1, number] = STANDING.index(total.score)
    return ends
