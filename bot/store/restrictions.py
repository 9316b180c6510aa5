"""The members whom a server's staff have suspended from play, or hidden from its boards.

A row is under the user's id, so that deleting one's data does not lift it.
"""

from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, Table, select

from bot.store.schema import Transaction, metadata, put

restrictions = Table(
    "restrictions",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("realm", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("suspended", Boolean, nullable=False),
    Column("hidden", Boolean, nullable=False),
)


class Restriction(NamedTuple):
    suspended: bool = False
    hidden: bool = False


def find(db: Transaction, realm: int, user_id: int) -> Restriction:
    query = select(*restrictions.c[Restriction._fields]).filter_by(user_id=user_id, realm=realm)
    return Restriction(*db.execute(query).first() or ())


def save(db: Transaction, realm: int, user_id: int, restriction: Restriction) -> None:
    if any(restriction):
        put(db, restrictions, {"user_id": user_id, "realm": realm, **restriction._asdict()})
    else:
        db.execute(restrictions.delete().filter_by(user_id=user_id, realm=realm))
