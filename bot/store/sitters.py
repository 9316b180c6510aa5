"""Each player's place in a channel: the table where they last bet, and their own."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Table, bindparam, select

from bot.store.prepared import Prepared
from bot.store.schema import Transaction, metadata, put

sitters = Table(
    "sitters",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel", BigInteger, primary_key=True, autoincrement=False),
    Column("realm", BigInteger, nullable=False, index=True),
    Column("table_id", BigInteger, nullable=False, index=True),
    Column("own_id", BigInteger, nullable=False),
)


class Sitter(NamedTuple):
    """An id is 0 for none, and can be that of a table that has since been removed."""

    table_id: int = 0
    own_id: int = 0


_FIND = Prepared(
    select(*sitters.c[Sitter._fields]).where(
        sitters.c.user_id == bindparam("user"), sitters.c.channel == bindparam("place")
    )
)


def find(db: Transaction, user_id: int, channel: int) -> Sitter:
    return Sitter(*_FIND.first(db, {"user": user_id, "place": channel}) or ())


def save(db: Transaction, user_id: int, channel: int, realm: int, sitter: Sitter) -> None:
    put(db, sitters, {"user_id": user_id, "channel": channel, "realm": realm, **sitter._asdict()})
