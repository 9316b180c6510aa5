"""What a picture of the table shows, already in words."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.cards import Card


class Standing(Enum):
    """How a hand is doing. Each has a colour and, but for IDLE, a sign of its own."""

    IDLE = auto()
    TO_MOVE = auto()
    NATURAL = auto()
    WON = auto()
    PUSHED = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class ShownHand:
    cards: tuple[Card | None, ...]
    """None lies face down."""
    total: str
    standing: Standing = Standing.IDLE
    status: str = ""
    """Such as "Your move" or "Bust"."""
    stake: str = ""
    net: str = ""
    doubled: bool = False


@dataclass(frozen=True, slots=True)
class ShownSeat:
    name: str
    stand_in: str
    """Such as "Seat 3", for a name that the font cannot draw."""
    hands: tuple[ShownHand, ...]
    stake: str = ""
    net: str = ""
    """Of all its hands together, without the insurance."""
    insurance: str = ""
    """Its stake, or its net once it is settled."""


@dataclass(frozen=True, slots=True)
class Scene:
    dealer_name: str
    dealer: ShownHand
    seats: tuple[ShownSeat, ...]
    motto: str = ""
    """Printed on the felt."""
