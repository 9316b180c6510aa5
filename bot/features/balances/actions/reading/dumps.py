"""Other bots' JSON as balances: UnbelievaBoat's leaderboard, and Red's bank."""

from collections.abc import Collection
from decimal import Decimal
from typing import Any

from bot.features.balances.actions.reading.cells import Notation, read_id, read_name
from bot.features.balances.actions.reading.rows import (
    MOST_ROWS,
    BadFile,
    Contents,
    Defect,
    Remarks,
    Skip,
    file_row,
)

_RED_SCOPES = {"GLOBAL", "MEMBER", "USER"}


def read_dump(dump: object, server: int, take: str) -> Contents:
    """`take` is one of UnbelievaBoat's fields, or another server in Red's bank."""
    if isinstance(dump, list):
        return _unbelievaboat(dump, take, 1)
    if isinstance(users := _fields(dump).get("users"), list):
        pages = str(_fields(dump).get("total_pages"))
        return _unbelievaboat(users, take, int(pages[:6]) if pages.isdecimal() else 1)
    for bank in map(_fields, _fields(dump).values()):
        if bank.keys() & _RED_SCOPES:
            return _red(bank, take or str(server))
    raise BadFile(Defect.UNKNOWN_KIND)


def _unbelievaboat(users: list[Any], take: str, pages: int) -> Contents:
    _count(users)
    if not any("user_id" in _fields(each) for each in users):
        raise BadFile(Defect.NO_IDS)
    known = dict.fromkeys(name for each in users for name in _fields(each))
    if (take := take.lower()) not in ("", *known) or not (take or known.keys() & {"total", "cash"}):
        raise BadFile(Defect.WHICH_AMOUNTS, read_name(", ".join(known)))
    notation, rows = Notation(["0.5"]), []  # JSON's decimal mark is the point.
    for row, each in enumerate(map(_fields, users), 1):
        amount: Decimal | Skip = notation.add_up(map(each.get, ("cash", "bank")))
        # An infinite purse and an infinite debt make a total of 0.
        is_sound = amount not in (Skip.INFINITE, Skip.NOT_AN_AMOUNT)
        if take or (is_sound and each.get("total") is not None):
            amount = notation.read(each.get(take or "total"))
        user = each.get("user_id")
        rows.append(file_row(row, read_id(user, isinstance(user, str)), "", amount))
    return Contents(rows, Remarks(take, pages=pages))


def _red(bank: dict[str, Any], server: str) -> Contents:
    servers = _fields(bank.get("MEMBER"))
    if _fields(bank.get("GLOBAL")).get("is_global") or not servers:
        members = _fields(bank.get("USER"))
    elif server in servers:
        members = _fields(servers[server])
    else:
        raise BadFile(Defect.WHICH_SERVER, ", ".join(map(read_name, list(servers)[:5])))
    _count(members)
    notation = Notation(["0.5"])
    rows = [
        file_row(
            row,
            read_id(user, is_exact=True),
            read_name(_fields(each).get("name")),
            notation.read(_fields(each).get("balance")),
        )
        for row, (user, each) in enumerate(members.items(), 1)
    ]
    return Contents(rows, Remarks())


def _count(members: Collection[object]) -> None:
    if not 0 < len(members) <= MOST_ROWS:
        raise BadFile(Defect.TOO_MANY_ROWS if members else Defect.NO_IDS)


def _fields(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
