"""The looks that a table can have. A theme is a colour for each ink, and nothing else."""

from enum import IntEnum, StrEnum, auto


class Theme(StrEnum):
    CLASSIC = "classic"
    MIDNIGHT = "midnight"
    BURGUNDY = "burgundy"
    CONTRAST = "contrast"


class Ink(IntEnum):
    """A role that each theme gives a colour to. Its value is its index in the palette."""

    FELT = 0
    SHADE = auto()
    RAIL = auto()
    TRIM = auto()
    TEXT = auto()
    MUTED = auto()
    PAPER = auto()
    EDGE = auto()
    BLACK = auto()
    SPADE = auto()
    HEART = auto()
    DIAMOND = auto()
    CLUB = auto()
    BACK = auto()
    GOLD = auto()
    SKIN = auto()
    ROBE = auto()
    GREEN = auto()
    RED = auto()
    BLUE = auto()


_CLASSIC = {
    Ink.FELT: "#11603f",
    Ink.SHADE: "#0a4029",
    Ink.RAIL: "#3a2216",
    Ink.TRIM: "#dcbb6a",
    Ink.TEXT: "#ffffff",
    Ink.MUTED: "#c3e0d0",
    Ink.PAPER: "#fdfbf4",
    Ink.EDGE: "#b4ae9f",
    Ink.BLACK: "#191a22",
    Ink.SPADE: "#191a22",
    Ink.HEART: "#cc1f33",
    Ink.DIAMOND: "#cc1f33",
    Ink.CLUB: "#191a22",
    Ink.BACK: "#a3192d",
    Ink.GOLD: "#f7c64b",
    Ink.SKIN: "#fbdcbc",
    Ink.ROBE: "#2b56a8",
    Ink.GREEN: "#7be8a4",
    Ink.RED: "#ffb8ae",
    Ink.BLUE: "#a5d2ff",
}

COLOURS = {
    Theme.CLASSIC: _CLASSIC,
    Theme.MIDNIGHT: _CLASSIC
    | {
        Ink.FELT: "#1d3163",
        Ink.SHADE: "#111e42",
        Ink.RAIL: "#0a0f20",
        Ink.TRIM: "#b4c6e8",
        Ink.MUTED: "#bccaea",
        Ink.BACK: "#0f7480",
    },
    Theme.BURGUNDY: _CLASSIC
    | {
        Ink.FELT: "#681a2f",
        Ink.SHADE: "#440e1e",
        Ink.RAIL: "#1e1010",
        Ink.MUTED: "#eec9d0",
        Ink.BACK: "#1e2d5c",
    },
    Theme.CONTRAST: _CLASSIC
    | {
        Ink.FELT: "#000000",
        Ink.SHADE: "#303030",
        Ink.RAIL: "#000000",
        Ink.TRIM: "#ffffff",
        Ink.MUTED: "#ffffff",
        Ink.PAPER: "#ffffff",
        Ink.EDGE: "#555555",
        Ink.BLACK: "#000000",
        Ink.SPADE: "#000000",
        Ink.HEART: "#d10000",
        Ink.DIAMOND: "#0046e0",
        Ink.CLUB: "#00752a",
        Ink.BACK: "#4a2496",
        Ink.GOLD: "#ffe033",
    },
}
