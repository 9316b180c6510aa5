"""A player's copy of their data: `gather` it, then `pack` it.

Packing is the slow part, so it stands outside the transaction.
"""

import json
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from bot.casino.caller import Caller
from bot.features.privacy.actions.forgetting import open_seats
from bot.store import personal
from bot.store.personal import Rows
from bot.store.schema import Transaction
from engine.record import Record, replay

FORMAT = 1
LARGEST_FILE = 8 * 2**20
_NAME = "blackjack-data"
_UNITS = "Amounts are tenths of a chip. Times are Unix seconds. Realm 0 is the personal wallet."
_DISCORD_IDS = ("user_id", "realm", "channel", "table_id", "own_id")


class File(NamedTuple):
    name: str
    data: bytes


def gather(db: Transaction, caller: Caller) -> dict[str, Rows]:
    held = personal.holdings(db, caller.user_id)
    # A table holds the secret of a round that is not over, so only the stake is taken from it.
    stakes = [
        {"account": account, "channel": stored.room.channel, "stake": stored.table.stakes[account]}
        for stored in open_seats(db, held)
        for account in stored.table.stakes.keys() & {each.account for each in held}
    ]
    return {"open_stakes": stakes, **personal.rows(db, caller.user_id)}


def pack(found: dict[str, Rows], caller: Caller, largest: int = LARGEST_FILE) -> list[File]:
    """One JSON file. If that is too large to send, as many zipped ones as it takes."""
    head = {"format": FORMAT, "user_id": str(caller.user_id), "at": caller.now, "units": _UNITS}
    lines = {name: [_dump(_own(name, row)) for row in rows] for name, rows in found.items()}
    if len(whole := _document(head, lines)) <= largest:
        return [File(f"{_NAME}.json", whole)]
    parts = 1
    while True:
        files = [_zipped(head, lines, part, parts) for part in range(parts)]
        if all(len(file.data) <= largest for file in files):
            return files
        parts = max(parts + 1, sum(len(file.data) for file in files) // largest + 1)


def _own(table: str, row: dict[str, Any]) -> dict[str, Any]:
    """The row without what belongs to other people."""
    # An id is text because JavaScript's numbers cannot hold one.
    row = row | {name: str(row[name]) for name in _DISCORD_IDS if name in row}
    if table == "ledger" and row.pop("other") is not None:
        del row["key"]  # It may be the id of the other person's command.
    if table == "seats":
        row["record"] = _own_part(json.loads(row["record"]), row["seat"])
    return row


def _own_part(record: Record, seat: int) -> Record:
    if len(record["seats"]) == 1:
        return record
    round = replay(record)
    return {
        "commitment": record["commitment"],
        "rules": record["rules"],
        "seat": record["seats"][seat],
        "moves": [play["move"] for play in record["moves"] if play["seat"] == seat + 1],
        "hands": [[str(card) for card in hand.cards] for hand in round.seats[seat].hands],
        "dealer": [str(card) for card in round.dealer],
        "result": record["results"][seat],
    }


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _document(head: dict[str, Any], lines: dict[str, list[str]]) -> bytes:
    """A row to a line, which a person can read and an editor can open."""
    members = [f"{_dump(name)}: {_dump(value)}" for name, value in head.items()]
    for name, rows in lines.items():
        body = "\n    " + ",\n    ".join(rows) + "\n  " if rows else ""
        members.append(f"{_dump(name)}: [{body}]")
    return ("{\n  " + ",\n  ".join(members) + "\n}\n").encode()


def _zipped(head: dict[str, Any], lines: dict[str, list[str]], part: int, parts: int) -> File:
    share = {
        name: rows[len(rows) * part // parts : len(rows) * (part + 1) // parts]
        for name, rows in lines.items()
    }
    name, packed = f"{_NAME}-{part + 1}-of-{parts}", BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", _document(head, share))
    return File(f"{name}.zip", packed.getvalue())
