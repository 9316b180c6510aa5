"""The ends of seasons that have yet to be announced. Each is a note, deleted once it is posted."""

import json
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from bot.store.notes import note, notes
from bot.store.schema import Transaction

_PREFIX = "announcement "


class Announcement(NamedTuple):
    realm: int
    season: int
    """The one that has ended."""
    channel: int
    locale: str
    podium_only: bool = False
    """The channel has already heard that the next season has begun."""
    taken_until: float = 0
    """Until then a process is posting it. If that one dies, another takes over."""


def add(db: Transaction, announcement: Announcement) -> None:
    note(db, _name(announcement), json.dumps(announcement))


def waiting(db: Transaction) -> list[Announcement]:
    stored = db.scalars(select(notes.c.value).where(notes.c.name.startswith(_PREFIX)))
    return sorted(Announcement(*json.loads(each)) for each in stored)


def swap(db: Transaction, old: Announcement, new: Announcement | None) -> bool:
    """Replace or delete it. False if another process has changed it since `old` was read."""
    change = notes.update().values(value=json.dumps(new)) if new else notes.delete()
    return bool(db.execute(change.filter_by(name=_name(old), value=json.dumps(old))).rowcount)


def of_server(realm: int) -> ColumnElement[bool]:
    return notes.c.name.startswith(f"{_PREFIX}{realm} ")


def _name(announcement: Announcement) -> str:
    return f"{_PREFIX}{announcement.realm} {announcement.season}"
