"""What a player can change about a table: its felt, its card backs, and an emblem by their name."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.pictures.themes import COLOURS, Ink, Theme


class Felt(StrEnum):
    SLATE = auto()
    LAGOON = auto()
    ESPRESSO = auto()
    AMETHYST = auto()
    SAPPHIRE = auto()
    ONYX = auto()


class Back(StrEnum):
    HOUSE = auto()
    """The theme's own, which is not for sale."""
    LATTICE = auto()
    WAVES = auto()
    HONEYCOMB = auto()
    STARS = auto()
    SUNBURST = auto()
    PEACOCK = auto()


class Title(StrEnum):
    REGULAR = auto()
    OWL = auto()
    CHARM = auto()
    SHARK = auto()
    ROYALTY = auto()
    LEGEND = auto()


class Look(NamedTuple):
    felt: Felt | None = None
    back: Back = Back.HOUSE

    def under(self, theme: Theme) -> "Look":
        """High contrast is an accessibility setting, so a bought look never overrides it."""
        return HOUSE_LOOK if theme is Theme.CONTRAST else self


HOUSE_LOOK = Look()

_FELT_INKS = (Ink.FELT, Ink.SHADE, Ink.RAIL, Ink.TRIM, Ink.MUTED)
_FELTS = {
    Felt.SLATE: ("#3b4754", "#252e38", "#15191f", "#cfd8e3", "#cfd8e3"),
    Felt.LAGOON: ("#075a66", "#043b44", "#c9a56a", "#ffe9bd", "#bfe6ea"),
    Felt.ESPRESSO: ("#4d3021", "#311d13", "#170d08", "#f0b98a", "#e8d2c0"),
    Felt.AMETHYST: ("#4b2482", "#301558", "#180a2e", "#e3c8ff", "#dccbf2"),
    Felt.SAPPHIRE: ("#0f43a3", "#092a6b", "#e8edf7", "#ffd76a", "#cfe0ff"),
    Felt.ONYX: ("#15151a", "#33302a", "#b8891f", "#ffd76a", "#d9d2bd"),
}
_BACKS = {
    Back.LATTICE: "#1f5a3d",
    Back.WAVES: "#12609e",
    Back.HONEYCOMB: "#5c3408",
    Back.STARS: "#171a4a",
    Back.SUNBURST: "#b8380f",
    Back.PEACOCK: "#06575c",
}


def colours(theme: Theme, look: Look) -> dict[Ink, str]:
    felt, back = look.under(theme)
    own = dict(zip(_FELT_INKS, _FELTS[felt], strict=True)) if felt else {}
    return COLOURS[theme] | own | {Ink.BACK: _BACKS.get(back, COLOURS[theme][Ink.BACK])}
