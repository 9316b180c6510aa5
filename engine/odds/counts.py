"""A shoe as a count of the cards of each rank. Suits are ignored, and J, Q and K count as 10."""

from collections import Counter
from collections.abc import Iterable

from engine.cards import CARDS
from engine.refusals import Refusal
from engine.shoe import Shoe

ACE, TEN = 1, 10
RANKS = range(ACE, TEN + 1)

Counts = tuple[int, ...]
"""Ten numbers: the aces first and the ten-valued cards last."""

_PLACES = [card.points - 1 for card in CARDS]


class Impossible(Refusal, ValueError):
    """A hand or a shoe that no game can hold."""


def rank_label(rank: int) -> str:
    return "A" if rank == ACE else str(rank)


def count_ranks(shoe: Shoe) -> Counts:
    counts = [0] * len(RANKS)
    for place, copies in zip(_PLACES, shoe.counts, strict=True):
        counts[place] += copies
    return tuple(counts)


def full_shoe(decks: int) -> Counts:
    return count_ranks(Shoe.full(decks))


def remove(shoe: Counts, ranks: Iterable[int]) -> Counts:
    """Return `shoe` without these cards, or raise `Impossible` if it lacks any of them."""
    left = list(shoe)
    for rank, copies in Counter(ranks).items():
        if copies > left[rank - 1]:
            card = "10 (T, J, Q or K)" if rank == TEN else rank_label(rank)
            raise Impossible(
                f"the card {card} is used {copies} times, but the shoe holds {left[rank - 1]}"
            )
        left[rank - 1] -= copies
    return tuple(left)


def points_in(shoe: Counts) -> int:
    return sum(rank * copies for rank, copies in zip(RANKS, shoe, strict=True))
