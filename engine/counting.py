"""The Hi-Lo count, as a player keeps it at a table."""

from collections.abc import Iterable
from math import floor

from engine.cards import CARDS, Card
from engine.odds import HI_LO
from engine.shoe import Shoe


def count_value(card: Card) -> int:
    """+1 for 2 to 6, and -1 for tens and aces."""
    return HI_LO[card.points - 1]


def count_of(cards: Iterable[Card]) -> int:
    return sum(map(count_value, cards))


def running_count(unseen: Shoe) -> int:
    """A whole shoe counts 0, so the cards seen count the opposite of those left."""
    return -sum(
        count_value(card) * copies for card, copies in zip(CARDS, unseen.counts, strict=True)
    )


def decks_left(unseen: Shoe) -> float:
    """To the half deck, as it is judged by eye."""
    return max(floor(2 * len(unseen) / len(CARDS) + 0.5), 1) / 2


def true_count(running: int, decks: float) -> int:
    """The running count for each deck left, rounded down."""
    return floor(running / decks)
