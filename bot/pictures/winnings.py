"""The picture of a player's winnings over time, against what their play should have won."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bot.pictures.felt import felt
from bot.pictures.lettering import fitted, row
from bot.pictures.palette import Sprite, centre, paste, png
from bot.pictures.pen import Pen, Point
from bot.pictures.themes import Ink, Theme
from engine.chips import CHIP

_WIDTH, _HEIGHT = 640, 440
_MARGIN = 24
_TOP, _PLOT_HEIGHT = 64, 296
_INSET = 14
"""The pixels between the plot's edge and its outermost values."""
_DASH = 9


class Captions(NamedTuple):
    actual: str
    expected: str
    rounds: str
    """The caption under the horizontal axis."""


def draw_winnings(
    actual: Sequence[float],
    expected: Sequence[float],
    captions: Captions,
    amount: Callable[[int], str],
    count: Callable[[int], str],
    theme: Theme,
    rounds: int = 0,
) -> bytes:
    """A PNG of two running totals, in tenths of a chip after each round, both starting from 0.

    `amount` formats the money on the vertical axis, and `count` the rounds on the horizontal one.
    If `rounds` is given, the totals are evenly spaced samples from that many rounds.
    """
    if len(actual) != len(expected):
        raise ValueError(f"{len(actual)} actual totals do not match {len(expected)} expected ones")
    totals = np.array([[0, *actual], [0, *expected]], float)
    levels = _levels(totals.min(), totals.max())
    names = [fitted(amount(level), 22, Ink.TEXT, Ink.FELT, 150) for level in levels]
    left = _MARGIN + max(name.shape[1] for name in names) + 8
    width, rounds = _WIDTH - _MARGIN - left, max(1, rounds or len(actual))
    ends, heights = (levels[0], levels[-1]), (_PLOT_HEIGHT - _INSET, _INSET)
    xs = np.interp(np.arange(len(actual) + 1), (0, max(1, len(actual))), (_INSET, width - _INSET))

    sheet, pen = felt(_WIDTH, _HEIGHT), Pen(width, _PLOT_HEIGHT, Ink.SHADE)
    for level, name in zip(levels, names, strict=True):
        y = round(float(np.interp(level, ends, heights)))
        pen.box(0, y - 1, width, 2, 0, Ink.FELT if level else Ink.MUTED)
        paste(sheet, name, left - 8 - name.shape[1], _TOP + y - len(name) // 2)
    _solid(pen, _thinned(xs, np.interp(totals[0], ends, heights)))
    _dashed(pen, _thinned(xs, np.interp(totals[1], ends, heights)))
    paste(sheet, pen.sprite(), left, _TOP)

    for mark in range(0, rounds + 1, _step(rounds / 4)):
        name = fitted(count(mark), 22, Ink.TEXT, Ink.FELT, width // 4)
        x = left + _INSET + (width - 2 * _INSET) * mark // rounds - name.shape[1] // 2
        paste(sheet, name, min(x, _WIDTH - 14 - name.shape[1]), _TOP + _PLOT_HEIGHT + 4)
    under = fitted(captions.rounds, 22, Ink.MUTED, Ink.FELT, width)
    centre(sheet, under, left, _HEIGHT - 48, width, 30)
    keys = [_key(_solid, captions.actual), _key(_dashed, captions.expected)]
    centre(sheet, row(keys, 24, Ink.FELT), 0, 14, _WIDTH, _TOP - 18)
    return png(sheet, theme)


def _step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is at least `least`."""
    power: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= least)


def _levels(low: float, high: float) -> range:
    """Return evenly spaced round amounts for the grid lines, covering `low` to `high`."""
    if low == high:
        low, high = -CHIP, CHIP
    step = _step(max(CHIP, (high - low) / 5))
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def _thinned(xs: np.ndarray, ys: np.ndarray) -> list[Point]:
    """Keep both ends, and the highest and lowest point in every few pixels, so no peak is lost."""
    kept, stride = {0, len(ys) - 1}, -(-len(ys) // 200)
    for first in range(0, len(ys), stride):
        part = ys[first : first + stride]
        kept |= {first + int(part.argmin()), first + int(part.argmax())}
    return [(float(xs[index]), float(ys[index])) for index in sorted(kept)]


def _solid(pen: Pen, points: list[Point]) -> None:
    pen.stroke(points, Ink.GOLD, 4)
    pen.disc(*points[-1], 7, Ink.GOLD)


def _dashed(pen: Pen, points: list[Point]) -> None:
    xs, ys = np.array(points).T
    for start in np.arange(xs[0], xs[-1], 2 * _DASH):
        end = min(start + _DASH, xs[-1])
        along = [start, *xs[(start < xs) & (xs < end)], end]
        pen.stroke(list(zip(along, np.interp(along, xs, ys), strict=True)), Ink.TEXT, 3)


def _key(line: Callable[[Pen, list[Point]], None], caption: str) -> Sprite:
    pen = Pen(56, 16, Ink.FELT)
    line(pen, [(3, 8), (48, 8)])
    return row([pen.sprite(), fitted(caption, 24, Ink.TEXT, Ink.FELT, 220)], 6, Ink.FELT)
