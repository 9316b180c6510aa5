"""One byte a pixel: the inks, the blends that smooth their edges, and the PNG that holds them.

Every theme lays its palette out alike, so one sprite serves them all.
"""

import struct
from functools import cache

import deflate
import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from bot.pictures.themes import COLOURS, Ink, Theme

Sprite = NDArray[np.uint8]
"""Rows of places in the palette."""

STEPS = 3
"""From one ink to another. Each further step adds a twentieth to the PNG."""

_INDEXED = 3
_QUICK, _TIGHT = 2, 8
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
    sprite = np.empty((height, width), np.uint8)
    sprite.fill(int(ink))  # Several times quicker than np.full, at these sizes.
    return sprite


def paste(onto: Sprite, sprite: Sprite, left: int, top: int) -> None:
    """Copy a whole sprite, ground and all. One that does not fit is an error."""
    height, width = sprite.shape
    onto[top : top + height, left : left + width] = sprite


def centre(sheet: Sprite, sprite: Sprite, left: int, top: int, width: int, height: int) -> int:
    """Paste in the middle of a space, and return where the space ends."""
    tall, wide = sprite.shape
    paste(sheet, sprite, left + (width - wide) // 2, top + (height - tall) // 2)
    return top + height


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


def png(picture: Sprite, theme: Theme, aim: int = 40_000) -> bytes:
    """Compressed quickly, or tightly if that leaves more than `aim` bytes."""
    quick = _pack(picture, theme, _QUICK)
    return quick if len(quick) <= aim else _pack(picture, theme, _TIGHT)


def _pack(picture: Sprite, theme: Theme, effort: int) -> bytes:
    """By hand, because libdeflate is both faster and tighter than Pillow's encoder."""
    height, width = picture.shape
    rows = np.zeros((height, 1 + width), np.uint8)  # Each starts with its filter: none.
    rows[:, 1:] = picture
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, _INDEXED, 0, 0, 0),
        b"PLTE" + _palette(theme),
        b"IDAT" + deflate.zlib_compress(rows.data, effort),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", deflate.crc32(chunk))
        for chunk in chunks
    )
