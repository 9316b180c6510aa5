"""The emblem of each title, which stands before its owner's name."""

from bot.pictures.looks import Title
from bot.pictures.palette import Sprite
from bot.pictures.pen import Pen
from bot.pictures.pips import draw_pip
from bot.pictures.sprite_cache import ARTWORK
from bot.pictures.themes import Ink
from engine.cards import Suit


@ARTWORK.keep
def emblem(title: Title, size: int) -> Sprite:
    sheet = Pen(size, size, Ink.FELT)
    pen = sheet.at(size / 2, size / 2, size / 100)
    match title:
        case Title.REGULAR:
            pen.stroke("M18 -22 C50 -26 50 20 14 16", Ink.GOLD, 10)
            pen.fill("M-42 -34 L24 -34 L24 14 Q24 36 2 36 L-20 36 Q-42 36 -42 14", Ink.GOLD)
        case Title.OWL:
            pen.symmetric("M0 -30 L20 -32 L40 -48 L40 10 Q38 48 0 48", Ink.GOLD)
            pen.symmetric("M0 8 L8 14 L0 32", Ink.FELT)
            for side in pen.sides():
                side.disc(18, -6, 14, Ink.FELT)
                side.disc(18, -6, 6, Ink.GOLD)
        case Title.CHARM:
            draw_pip(pen, Suit.CLUBS, 0, 0, 96, Ink.GOLD)
        case Title.SHARK:
            pen.fill("M-40 20 Q-24 -38 32 -46 Q12 -12 36 20", Ink.GOLD)
            pen.stroke("M-44 38 Q-22 24 0 38 Q22 50 44 36", Ink.GOLD, 10)
        case Title.ROYALTY:
            pen.symmetric("M0 -44 L21 -4 L48 -30 L38 22 L0 22", Ink.GOLD)
            pen.symmetric("M0 30 L38 30 L38 42 L0 42", Ink.GOLD)
        case Title.LEGEND:
            pen.symmetric("M0 -38 L27 -38 L49 -10 L0 46", Ink.GOLD)
            for side in pen.sides():
                side.stroke("M0 -10 L49 -10", Ink.FELT, 5)
                side.stroke("M10 -38 L20 -10 L0 46", Ink.FELT, 5)
    return sheet.sprite()
