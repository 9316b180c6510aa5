"""The looks that a table can have."""

from enum import StrEnum


class Theme(StrEnum):
    CLASSIC = "classic"
    MIDNIGHT = "midnight"
    BURGUNDY = "burgundy"
    CONTRAST = "contrast"
