"""What a file of balances holds, and why it or one of its rows cannot be taken."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple

from engine.refusals import Refusal

MOST_MEGABYTES, MOST_UNZIPPED_MEGABYTES = 10, 40
MEGABYTE = 2**20
MOST_BYTES = MOST_MEGABYTES * MEGABYTE
MOST_ROWS = 100_000


class Skip(StrEnum):
    NO_ID = auto()
    NOT_AN_ID = auto()
    DAMAGED_ID = auto()
    ROUNDED_ID = auto()
    EXTRA_CELLS = auto()
    NO_AMOUNT = auto()
    NOT_AN_AMOUNT = auto()
    AMBIGUOUS = auto()
    INFINITE = auto()
    DEBT = auto()
    REPEATED = auto()
    CONFLICTING = auto()
    TOO_MUCH = auto()
    DELETED = auto()
    BETWEEN_SEASONS = auto()


class Defect(StrEnum):
    TOO_LARGE = auto()
    TOO_LARGE_UNZIPPED = auto()
    TOO_MANY_ROWS = auto()
    TOO_SLOW = auto()
    UNKNOWN_KIND = auto()
    BROKEN = auto()
    NO_IDS = auto()
    WHICH_IDS = auto()
    WHICH_AMOUNTS = auto()
    WHICH_SERVER = auto()


@dataclass
class BadFile(Refusal):
    defect: Defect
    detail: str = ""
    """Text from the file or about it, which is not to be trusted."""


class FileRow(NamedTuple):
    row: int
    """As a spreadsheet numbers it. In JSON, the member's place in the list, from 1."""
    user_id: int | None
    name: str
    amount: str
    """An exact decimal, before any scaling. Empty if the row is skipped."""
    skip: str | None


class Remarks(NamedTuple):
    """How the file was read, where the admin may want to check it."""

    column: str = ""
    thousands: str = ""
    """An amount such as 1.500, if only habit says that its mark groups thousands."""
    pages: int = 1


class Contents(NamedTuple):
    rows: list[FileRow]
    remarks: Remarks


def file_row(row: int, user: int | Skip, name: str, amount: Decimal | Skip) -> FileRow:
    if isinstance(user, Skip):
        return FileRow(row, None, "", "", user.value)
    if isinstance(amount, Skip):
        return FileRow(row, user, "", "", amount.value)
    if amount < 0:
        return FileRow(row, user, "", "", Skip.DEBT.value)
    return FileRow(row, user, name, f"{abs(amount).normalize():f}", None)


def once_each(rows: list[FileRow]) -> list[FileRow]:
    """A member who is listed twice is taken once if the amounts agree, and otherwise not at all."""
    first: dict[int, FileRow] = {}
    agree: dict[int | None, bool] = defaultdict(lambda: True)
    for each in rows:
        if each.user_id and first.setdefault(each.user_id, each) is not each:
            agree[each.user_id] &= first[each.user_id].amount == each.amount
    for place, each in enumerate(rows):
        if each.user_id and each.user_id in agree and not each.skip:
            if not agree[each.user_id]:
                rows[place] = file_row(each.row, each.user_id, "", Skip.CONFLICTING)
            elif first[each.user_id] is not each:
                rows[place] = file_row(each.row, each.user_id, "", Skip.REPEATED)
    return rows
