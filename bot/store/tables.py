"""Each channel's table, and its next deadline."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Select,
    Text,
    bindparam,
    select,
)
from sqlalchemy import Table as SQLTable

from bot.store import table_json
from bot.store.realms import server_of
from bot.store.schema import Transaction, metadata
from engine.table import Table

tables = SQLTable(
    "tables",
    metadata,
    Column("channel", BigInteger, primary_key=True, autoincrement=False),
    Column("parent", BigInteger, nullable=False),
    Column("guild", BigInteger, nullable=False),
    Column("realm", BigInteger, nullable=False, index=True),
    Column("locale", Text, nullable=False),
    Column("can_attach", Boolean, nullable=False),
    Column("message", BigInteger, nullable=False),
    Column("deadline", Double, index=True),
    Column("state", Text, nullable=False),
    Column("balances", JSON, nullable=False),
)


class Room(NamedTuple):
    """Where a table stands, with all that it takes to show it when nobody has clicked."""

    channel: int
    parent: int
    """The channel that a thread belongs to. Otherwise the channel itself."""
    guild: int
    """0 outside servers."""
    realm: int
    locale: str
    can_attach: bool

    @property
    def server(self) -> int | None:
        """The server whose wallets and settings apply. It can be None inside a `guild`."""
        return server_of(self.realm)


@dataclass(frozen=True, slots=True)
class StoredTable:
    room: Room
    table: Table
    message: int = 0
    """The newest message known to show the table, or 0."""
    balances: tuple[int, ...] = ()
    """Each seat's balance just after the last settlement."""


class Shards(NamedTuple):
    """The part of Discord that one process serves. Without `ids`, all of it."""

    total: int | None = None
    ids: tuple[int, ...] | None = None


_FIND = select(tables).where(tables.c.channel == bindparam("id"))
_LOCK = _FIND.with_for_update()
_UPDATE = tables.update().where(tables.c.channel == bindparam("id"))


def find(db: Transaction, channel: int, lock: bool = False) -> StoredTable | None:
    if (row := db.execute(_LOCK if lock else _FIND, {"id": channel}).first()) is None:
        return None
    room = Room(row.channel, row.parent, row.guild, row.realm, row.locale, row.can_attach)
    return StoredTable(room, table_json.load(row.state), row.message, tuple(row.balances))


def add(db: Transaction, stored: StoredTable) -> None:
    db.execute(tables.insert(), stored.room._asdict() | _columns(stored))


def save(db: Transaction, stored: StoredTable, moved: bool) -> None:
    """Store the table, and its room too if that has `moved`."""
    room = stored.room._asdict() if moved else {}
    db.execute(_UPDATE, {"id": stored.room.channel} | room | _columns(stored))


def _columns(stored: StoredTable) -> dict[str, object]:
    return {
        "message": stored.message,
        "deadline": stored.table.deadline,
        "state": table_json.dump(stored.table),
        "balances": stored.balances,
    }


def due(db: Transaction, shards: Shards, now: float) -> list[int]:
    """The channels whose clock has run out, longest overdue first."""
    return list(db.scalars(_channels(shards).where(tables.c.deadline <= now)))


def live(db: Transaction, shards: Shards) -> list[int]:
    return list(db.scalars(_channels(shards).where(tables.c.deadline.is_not(None))))


def _channels(shards: Shards) -> Select[int]:
    query = select(tables.c.channel).order_by(tables.c.deadline)
    if shards.ids is None:
        return query
    return query.where((tables.c.guild // 2**22 % shards.total).in_(shards.ids))
