"""What admins have set, for a server or for one of its channels."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Column, Table, bindparam, literal, select

from bot.store.schema import Transaction, metadata, put
from bot.store.tables import Room

WHOLE_SERVER = 0

houses = Table(
    "houses",
    metadata,
    Column("realm", BigInteger, primary_key=True, autoincrement=False),
    Column("channel", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", JSON, nullable=False),
)

_LAYERS = select(houses.c.channel, houses.c.settings).where(
    houses.c.realm == bindparam("realm"),
    houses.c.channel.in_([literal(WHOLE_SERVER), bindparam("parent"), bindparam("id")]),
)


def layers(db: Transaction, room: Room) -> list[dict[str, Any]]:
    """The settings that reach a room, from the server's down to its own."""
    rows = db.execute(_LAYERS, {"realm": room.realm, "parent": room.parent, "id": room.channel})
    found = {row.channel: row.settings for row in rows}
    return [found[scope] for scope in (WHOLE_SERVER, room.parent, room.channel) if scope in found]


def save(db: Transaction, realm: int, channel: int, settings: dict[str, Any]) -> None:
    put(db, houses, {"realm": realm, "channel": channel, "settings": settings})
