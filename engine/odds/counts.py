"""A shoe as a count of the cards of each rank. Suits are ignored, and J, Q and K count as 10."""

from collections import Counter
from collections.abc import Iterable
from numbers import Real

from engine.cards import CARDS, Card
from engine.odds.typed import read_cards
from engine.refusals import Refusal
from engine.shoe import Shoe

ACE, TEN = 1, 10
RANKS = range(ACE, TEN + 1)

Counts = tuple[int, ...]
"""Ten numbers: the aces first and the ten-valued cards last."""

AnyCard = int | str | Card
"""A rank, a `Card`, or text such as `"K"`, `"10"` or `"KS"`."""

_PLACES = [card.points - 1 for card in CARDS]


class Impossible(Refusal, ValueError):
    """A hand or a shoe that no game can hold."""


def rank_label(rank: int) -> str:
    return "A" if rank == ACE else str(rank)


def ranks_of(cards: AnyCard | Iterable[AnyCard]) -> list[int]:
    """Read cards in any of their forms, or raise `Impossible`. One text may hold several."""
    if isinstance(cards, Card):
        return [cards.points]
    if isinstance(cards, str):
        try:
            return [card.points for card in read_cards(cards)]
        except ValueError as error:
            raise Impossible(str(error)) from None
    if isinstance(cards, Iterable):
        return [rank for card in cards for rank in ranks_of(card)]
    if cards not in RANKS:
        raise Impossible(f"{cards!r} is not a rank; an ace is 1, and a J, Q or K is 10")
    return [int(cards)]


def upcard_rank(upcard: AnyCard) -> int:
    ranks = ranks_of(upcard)
    if len(ranks) != 1:
        raise Impossible(f"the upcard is one card, not {str(upcard)[:20]!r}")
    return ranks[0]


def check_counts(shoe: Counts) -> None:
    """Refuse what is not a shoe, such as a list of cards in its place."""
    are_counts = isinstance(shoe, Iterable) and all(isinstance(n, Real) and n >= 0 for n in shoe)
    if not are_counts or len(shoe) != len(RANKS):
        raise Impossible(
            "a shoe is ten counts, from aces to tens, as full_shoe, remove and count_ranks give it"
        )


def count_ranks(shoe: Shoe) -> Counts:
    counts = [0] * len(RANKS)
    for place, copies in zip(_PLACES, shoe.counts, strict=True):
        counts[place] += copies
    return tuple(counts)


def full_shoe(decks: int) -> Counts:
    return count_ranks(Shoe.full(decks))


def remove(shoe: Counts, ranks: Iterable[AnyCard]) -> Counts:
    """Return `shoe` without these cards, or raise `Impossible` if it lacks any of them."""
    check_counts(shoe)
    left = list(shoe)
    for rank, copies in Counter(ranks_of(ranks)).items():
        if copies > left[rank - 1]:
            card = "10 (T, J, Q or K)" if rank == TEN else rank_label(rank)
            raise Impossible(
                f"the card {card} is used {copies} times, but the shoe holds {left[rank - 1]}"
            )
        left[rank - 1] -= copies
    return tuple(left)


def points_in(shoe: Counts) -> int:
    return sum(rank * copies for rank, copies in zip(RANKS, shoe, strict=True))
