"""What importing a file's rows would do, on the terms that an admin has chosen."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from bot.features.balances.actions.reading.cells import Notation
from bot.features.balances.actions.reading.rows import FileRow, Skip
from bot.store import rolls, seasons
from bot.store.schema import Transaction
from engine.chips import CHIP, MOST_CHIPS
from engine.refusals import Refusal

_LARGEST = 3
_FINEST_SCALE, _LARGEST_SCALE = 10**18, 10**6


class BadScale(Refusal): ...


class Mode(StrEnum):
    SET = "set"
    ADD = "add"


class ImportTerms(NamedTuple):
    mode: Mode = Mode.SET
    scale: Fraction = Fraction(1)

    def __str__(self) -> str:
        return f"{self.mode} {self.scale}"

    @classmethod
    def parse(cls, text: str) -> "ImportTerms":
        mode, scale = text.split()
        return cls(Mode(mode), Fraction(scale))


class ScaledRow(NamedTuple):
    of: FileRow
    chips: int
    skip: Skip | None


@dataclass(slots=True)
class ImportPreview:
    members: int = 0
    total: int = 0
    largest: list[ScaledRow] = field(default_factory=list)
    skipped: list[tuple[int, int | None, Skip]] = field(default_factory=list)
    """Each row's number, its member if it has one, and the cause."""

    def count(self, page: Sequence[ScaledRow]) -> None:
        taken = [each for each in page if not each.skip]
        self.members += len(taken)
        self.total += sum(each.chips for each in taken)
        self.largest = heapq.nlargest(_LARGEST, self.largest + taken, key=lambda each: each.chips)
        self.skipped += [(row.row, row.user_id, skip) for row, _, skip in page if skip]


def read_scale(typed: str) -> Fraction:
    """A factor such as 10, 0.01 or 1/100."""
    above, slash, below = typed.strip().lower().lstrip("x×*").replace("÷", "/").partition("/")
    scale = _factor(above.strip() or "1") / _factor(below) if slash else _factor(above)
    if scale > _LARGEST_SCALE or max(scale.as_integer_ratio()) > _FINEST_SCALE:
        raise BadScale
    return scale


def _factor(typed: str) -> Fraction:
    notation = Notation([])
    number = notation.read(typed)
    # As a factor, 1.500 could as well be one and a half. 1.000 is surely meant to change something.
    if isinstance(number, Skip) or number <= 0 or (notation.assumed and number % 1000):
        raise BadScale
    return Fraction(number)


def scaled(page: Sequence[FileRow], scale: Fraction) -> list[ScaledRow]:
    """Each row in tenths of a chip, rounded down."""
    return [_scaled(row, scale) for row in page]


def _scaled(row: FileRow, scale: Fraction) -> ScaledRow:
    if row.skip:
        return ScaledRow(row, 0, Skip(row.skip))
    whole, _, decimals = row.amount.partition(".")
    above = int(whole + decimals) * CHIP * scale.numerator
    chips = above // (10 ** len(decimals) * scale.denominator)
    return ScaledRow(row, 0, Skip.TOO_MUCH) if chips > MOST_CHIPS else ScaledRow(row, chips, None)


def weigh(
    db: Transaction, realm: int, page: Sequence[FileRow], scale: Fraction, now: float
) -> list[ScaledRow]:
    """As `scaled`, and without the members whose wallets an import must leave alone."""
    users = [row.user_id for row in page if row.user_id]
    holders, season = rolls.of_users(db, realm, users), seasons.current(db, realm).number
    barred: dict[int | None, Skip] = {
        user: Skip.DELETED for user in rolls.deleted(db, users, now) if user not in holders
    }
    for user, holder in holders.items():
        if holder.season < season and holder.in_play:  # The reset after that hand would undo it.
            barred[user] = Skip.BETWEEN_SEASONS
    return [
        each._replace(skip=each.skip or barred.get(each.of.user_id)) for each in scaled(page, scale)
    ]
