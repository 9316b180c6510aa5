"""What a picture of the table shows. Its text is already translated and formatted."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.pictures.looks import HOUSE_LOOK, Look, Title
from engine.cards import Card


class Standing(Enum):
    """The state of a hand. Each has its own colour, and each except IDLE has its own sign."""

    IDLE = auto()
    TO_MOVE = auto()
    NATURAL = auto()
    WON = auto()
    PUSHED = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class ShownHand:
    cards: tuple[Card | None, ...]
    """None stands for a card that is face down."""
    total: str
    standing: Standing = Standing.IDLE
    status: str = ""
    """A short text, such as "Your move" or "Bust"."""
    stake: str = ""
    net: str = ""
    doubled: bool = False


@dataclass(frozen=True, slots=True)
class ShownSeat:
    name: str
    stand_in: str
    """A text such as "Seat 3", which is shown if the font cannot draw the name."""
    hands: tuple[ShownHand, ...]
    stake: str = ""
    net: str = ""
    """The net of all the seat's hands together, without the insurance."""
    insurance: str = ""
    """The insurance stake, or the insurance's net once it is settled."""
    emblem: Title | None = None
    title: str = ""
    """The title in words, which only a seat with a row to itself has room for."""


@dataclass(frozen=True, slots=True)
class Scene:
    dealer_name: str
    dealer: ShownHand
    seats: tuple[ShownSeat, ...]
    motto: str = ""
    """The text on the ribbon across the felt."""
    look: Look = HOUSE_LOOK
