"""Each player's last daily chips, and the streak that they were part of."""

from typing import NamedTuple

from sqlalchemy import Column, ForeignKey, Integer, Table, select

from bot.store.accounts import accounts
from bot.store.schema import Transaction, metadata, put

dailies = Table(
    "dailies",
    metadata,
    Column("account", ForeignKey(accounts.c.id, ondelete="CASCADE"), primary_key=True),
    Column("day", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
)


class Claim(NamedTuple):
    day: int
    """Counted from 1970, in the server's time zone."""
    streak: int


def last(db: Transaction, account: int) -> Claim | None:
    query = select(dailies.c.day, dailies.c.streak).where(dailies.c.account == account)
    row = db.execute(query).first()
    return Claim(*row) if row else None


def save(db: Transaction, account: int, claim: Claim) -> None:
    put(db, dailies, {"account": account, **claim._asdict()})
