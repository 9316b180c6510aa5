"""A row of buttons that fits the narrowest phone, with labels as full as that allows."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from discord import ButtonStyle

from bot.views.screen import Row, button

# In pixels: a message's width on a screen of 320, and what a button adds to its label.
_WIDTH, _PADDING, _GAP = 232, 24, 8
_LETTERS = {
    "ijlIí.,' ·\xa0\u202f": 4,
    "rtfJ": 5.6,
    "aecsvxyzkáéã": 7.7,
    "mwMW": 13,
    "½…": 11,
    "↓↑↻": 14,
}
_WIDTHS = {letter: width for letters, width in _LETTERS.items() for letter in letters}


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    control: tuple[object, ...]
    """Its route, and the route's arguments."""
    shorter: Mapping[int, str] = field(default_factory=dict)
    """Labels for a crowded row. Those with the lowest number are tried first, and "" drops it."""
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True

    def label_at(self, crowding: int) -> str:
        if not (crowding and self.shorter):
            return self.label
        steps = [step for step in self.shorter if step <= crowding]
        return self.shorter[max(steps)] if steps else self.label


class Fitted(NamedTuple):
    row: Row
    legend: list[str]
    """For each button that is down to a sign: that, and its full label."""


def fits(labels: Sequence[str]) -> bool:
    return sum(map(_room_for, labels)) - _GAP <= _WIDTH


def fit(buttons: Sequence[Button]) -> Fitted:
    for crowding in sorted({0, *(step for each in buttons for step in each.shorter)}):
        labels = [each.label_at(crowding) for each in buttons]
        if fits(labels):
            break
    shown = [(each, label) for each, label in zip(buttons, labels, strict=True) if label]
    row = [
        button(
            label, str(each.control[0]), *each.control[1:], style=each.style, enabled=each.enabled
        )
        for each, label in shown
    ]
    pictured = (
        pair for pair in shown if not any(map(str.isalnum, pair[1])) and pair[0].label != pair[1]
    )
    return Fitted(row, [f"{label}\xa0{each.label}" for each, label in pictured])


@lru_cache(maxsize=2048)
def _room_for(label: str) -> float:
    return sum(map(_width, label)) + _PADDING + _GAP if label else 0


def _width(letter: str) -> float:
    """At 14 pixels, in a font like Discord's."""
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if letter.isdigit():
        return 8.1
    return {"So": 17.5, "Mn": 0, "Lu": 9.6}.get(unicodedata.category(letter), 8.9)
