"""The text that a player has chosen to mix into their deals, in every server."""

from sqlalchemy import BigInteger, Column, Table, Text, bindparam, select

from bot.store.prepared import Prepared
from bot.store.schema import Transaction, metadata, put

seeds = Table(
    "seeds",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("text", Text, nullable=False),
)

_FIND = Prepared(select(seeds.c.text).where(seeds.c.user_id == bindparam("user_id")))


def find(db: Transaction, user_id: int) -> str | None:
    row = _FIND.first(db, {"user_id": user_id})
    return str(row[0]) if row else None


def save(db: Transaction, user_id: int, text: str | None) -> None:
    if text is None:
        db.execute(seeds.delete().where(seeds.c.user_id == user_id))
    else:
        put(db, seeds, {"user_id": user_id, "text": text})
