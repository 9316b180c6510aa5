"""One byte a pixel: the inks, the blends that smooth their edges, and the PNG that holds them.

Every theme lays its palette out alike, so one sprite serves them all.
"""

from functools import cache
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from bot.pictures.themes import COLOURS, Ink, Theme

Sprite = NDArray[np.uint8]
"""Rows of places in the palette."""

STEPS = 5
"""From one ink to another. More would look no smoother, and would make the PNG larger."""

_SUITS = (Ink.SPADE, Ink.HEART, Ink.DIAMOND, Ink.CLUB)
_SIGNALS = (Ink.GOLD, Ink.GREEN, Ink.RED, Ink.BLUE, Ink.TEXT, Ink.MUTED)
_NEIGHBOURS = {
    Ink.FELT: (Ink.SHADE, Ink.TRIM, Ink.PAPER, Ink.EDGE, *_SIGNALS),
    Ink.SHADE: (Ink.TRIM, Ink.PAPER, Ink.EDGE, Ink.BLACK, *_SIGNALS),
    Ink.RAIL: (Ink.TRIM,),
    Ink.PAPER: (Ink.EDGE, Ink.BACK, Ink.GOLD, Ink.ROBE, Ink.SKIN, Ink.BLACK, *_SUITS),
    Ink.BLACK: (Ink.SKIN, Ink.ROBE, Ink.HEART, Ink.DIAMOND, Ink.CLUB, *_SIGNALS),
    Ink.GOLD: (Ink.BACK, Ink.ROBE, *_SUITS),
    Ink.SKIN: (Ink.HEART, Ink.RED),
}
_BLENDS = [(a, b, step) for a in _NEIGHBOURS for b in _NEIGHBOURS[a] for step in range(1, STEPS)]


def _mixes() -> Sprite:
    """The palette's place for [ink, other ink, steps towards it]. Strangers meet at a hard edge."""
    ink, other, step = np.indices((len(Ink), len(Ink), STEPS + 1))
    mixes: Sprite = np.where(2 * step > STEPS, other, ink).astype(np.uint8)
    for place, (a, b, towards) in enumerate(_BLENDS, start=len(Ink)):
        mixes[a, b, towards] = mixes[b, a, STEPS - towards] = place
    return mixes


MIXES = _mixes()


def blank(width: int, height: int, ink: Ink) -> Sprite:
    return np.full((height, width), ink.value, np.uint8)


def paste(onto: Sprite, sprite: Sprite, left: int, top: int) -> None:
    """Copy a whole sprite, ground and all. One that does not fit is an error."""
    height, width = sprite.shape
    onto[top : top + height, left : left + width] = sprite


def tint(coverage: Sprite, ink: Ink, ground: Ink) -> Sprite:
    """Turn coverage from 0 to 255 into `ink` on `ground`."""
    return _ramp(ink, ground).take(coverage)


@cache
def _ramp(ink: Ink, ground: Ink) -> Sprite:
    ramp: Sprite = MIXES[ground, ink][(np.arange(256) * STEPS + 127) // 255]
    return ramp


@cache
def _palette(theme: Theme) -> bytes:
    inks = np.array([ImageColor.getrgb(COLOURS[theme][ink]) for ink in Ink])
    blends = [inks[a] + (inks[b] - inks[a]) * step // STEPS for a, b, step in _BLENDS]
    return np.vstack([inks, blends]).astype(np.uint8).tobytes()


def png(picture: Sprite, theme: Theme) -> bytes:
    image = Image.fromarray(picture)
    image.putpalette(_palette(theme))
    image.save(file := BytesIO(), "PNG", compress_level=2)
    return file.getvalue()
