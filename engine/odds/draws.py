"""Every set of cards worth 21 points or fewer, numbered once for players and dealer alike.

The sets are sorted by points, so those that a hand can still draw are a prefix of the list. Arrays
of shoes have a row for each rank and a column for each shoe.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.hand import BLACKJACK, Total
from engine.odds.counts import RANKS

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

NOTHING = 0
"""The number of the empty set."""

SCORES = np.array(
    [
        [Total.from_points(points, has_ace).score for points in range(BLACKJACK + 1)]
        for has_ace in (False, True)
    ]
)
"""A hand's score, indexed by whether it has an ace and then by its points."""


@dataclass(frozen=True, slots=True)
class Draws:
    counts: Floats
    """The number of cards, with a row for each rank and a column for each set."""
    points: Ints
    has_ace: Ints
    after: Ints
    """`after[set, rank - 1]` is the set with that card added, or `len(self)` past 21 points."""
    starts: tuple[int, ...]
    """The first set with each number of points, from 0 to 22."""

    def __len__(self) -> int:
        return len(self.points)

    def orderings(self, firsts: Ints, draws_on: Flags) -> Floats:
        """Count the orders that reach each set from `firsts`, drawing only on `draws_on` sets."""
        size = len(draws_on)
        total = np.zeros(size)
        sets = firsts
        orders: NDArray[Any] = np.ones(len(firsts))
        while len(sets):
            total[sets] += orders
            drawing = draws_on[sets]
            following = self.after[sets[drawing]].ravel()
            reached = np.bincount(following, orders[drawing].repeat(len(RANKS)))[:size]
            sets = (reached > 0).nonzero()[0]
            orders = reached[sets]
        return total


@cache
def all_draws() -> Draws:
    # A set's key has one digit for each rank, in a base that no count reaches.
    digits = (BLACKJACK + 2) ** np.arange(len(RANKS))
    keys = points = np.zeros(1, dtype=np.intp)
    for rank, digit in zip(RANKS, digits, strict=True):
        copies = np.arange(BLACKJACK // rank + 1)[:, None]
        fits = points + rank * copies <= BLACKJACK
        keys, points = (keys + digit * copies)[fits], (points + rank * copies)[fits]
    # The keys ascend as built, so they can be searched before they are put in order of points.
    order = np.argsort(points, kind="stable")
    number = np.append(np.argsort(order), len(order))
    after = number[np.searchsorted(keys, keys + digits[:, None]).T[order]]
    keys, points = keys[order], points[order]
    after[points[:, None] + np.array(RANKS) > BLACKJACK] = len(order)
    counts = keys // digits[:, None] % (BLACKJACK + 2)
    starts = np.searchsorted(points, range(BLACKJACK + 2))
    has_ace = np.minimum(counts[0], 1)
    return Draws(counts.astype(float), points, has_ace, after.copy("C"), tuple(starts.tolist()))


def sequence_chances(shoe: Floats, sets: Floats) -> Floats:
    """The chance that the next cards are each of `sets`, in any one given order."""
    cards = sets.astype(np.intp)
    sizes = cards.sum(axis=0)
    # Each row holds the falling factorials 1, n, n(n-1), ... of one rank's count. The last row
    # holds those of the whole shoe.
    falling = np.ones((len(RANKS) + 1, sizes.max(initial=0) + 1))
    falling[:, 1:] = np.append(shoe, shoe.sum())[:, None] - np.arange(falling.shape[1] - 1)
    falling = falling.cumprod(axis=1)
    ways = falling[np.arange(len(RANKS))[:, None], cards].prod(axis=0)
    chances: Floats = ways / np.maximum(falling[-1, sizes], 1)
    return chances
