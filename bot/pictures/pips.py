"""The four suits' shapes and inks."""

from bot.pictures.pen import Pen
from bot.pictures.themes import Ink
from engine.cards import Suit

INKS = {
    Suit.SPADES: Ink.SPADE,
    Suit.HEARTS: Ink.HEART,
    Suit.DIAMONDS: Ink.DIAMOND,
    Suit.CLUBS: Ink.CLUB,
}
_HALVES = {
    Suit.SPADES: "M0 -50 C12 -28 46 -14 46 11 C46 26 35 33 25 33 Q11 33 4 21 Q6 40 18 50 L0 50",
    Suit.HEARTS: "M0 -25 C5 -39 14 -45 25 -45 C39 -45 48 -34 48 -19 C48 7 14 25 0 48",
    Suit.DIAMONDS: "M0 -50 Q18 -22 41 0 Q18 22 0 50",
    Suit.CLUBS: "M0 -20 L14 -12 L14 8 L4 14 Q5 39 18 50 L0 50",
}


def draw_pip(pen: Pen, suit: Suit, x: float, y: float, size: float, ink: Ink | None = None) -> None:
    """A pip `size` tall, centred on x and y."""
    pen, ink = pen.at(x, y, size / 100), INKS[suit] if ink is None else ink
    pen.symmetric(_HALVES[suit], ink)
    if suit is Suit.CLUBS:
        for leaf in ((0, -27), (-27, 11), (27, 11)):
            pen.disc(*leaf, 22.5, ink)
