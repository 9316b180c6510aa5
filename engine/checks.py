"""The checks that a round's record must pass, and the failure of one."""

from dataclasses import dataclass
from enum import StrEnum

from engine.refusals import Refusal


class Check(StrEnum):
    """In the order in which they are made."""

    FILE = "file"
    """It is JSON, of a sensible size."""
    FORMAT = "format"
    """This release knows its format."""
    FIELDS = "fields"
    """Each field is there and well formed."""
    SEEN = "seen"
    """Its commitment is the one that the player saw."""
    COMMITMENT = "commitment"
    """The secret and the shoe hash to the commitment."""
    SHOE = "shoe"
    """The rules allow a round to start from that shoe."""
    CARDS = "cards"
    """Each card is the one that the secret and the seeds draw."""
    MOVES = "moves"
    """Each move was legal, and together they finish the round with exactly those cards."""
    PAYOUTS = "payouts"
    """Each seat got what the rules give."""


@dataclass
class FailedCheck(Refusal):
    check: Check
    detail: str
    """What exactly is wrong, in English."""
    number: int | None = None
    """The card, move or seat at fault, counted from 1, if it is a single one."""

    def __str__(self) -> str:
        return self.detail
