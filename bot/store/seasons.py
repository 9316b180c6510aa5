"""A server's seasons. The first has no row: it is simply what comes before the second."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Double, Integer, Table, bindparam, func, select

from bot.store.schema import Transaction, metadata

FIRST = 1

seasons = Table(
    "seasons",
    metadata,
    Column("realm", BigInteger, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("started_at", Double, nullable=False),
    Column("starting_chips", BigInteger, nullable=False),
)


class Season(NamedTuple):
    number: int = FIRST
    started_at: float | None = None
    starting_chips: int = 0
    """What a wallet from an earlier season goes back to."""


class Monthly(NamedTuple):
    """A server's wish that its seasons end by themselves."""

    channel: int
    """Where each end is announced."""
    since: float
    locale: str = ""
    """That of the admin who chose it, since Discord tells only a Community's language."""


_CURRENT = (
    select(seasons.c.number, seasons.c.started_at, seasons.c.starting_chips)
    .where(seasons.c.realm == bindparam("realm"))
    .order_by(seasons.c.number.desc())
    .limit(1)
)


def current(db: Transaction, realm: int) -> Season:
    row = db.execute(_CURRENT, {"realm": realm}).first()
    return Season(*row) if row else Season()


def find(db: Transaction, realm: int, number: int) -> Season:
    query = select(*seasons.c[Season._fields]).filter_by(realm=realm, number=number)
    row = db.execute(query).first()
    return Season(*row) if row else Season(number)


def latest_starts(db: Transaction) -> dict[int, float]:
    """When the running season began, for each server that is past its first."""
    query = select(seasons.c.realm, func.max(seasons.c.started_at)).group_by(seasons.c.realm)
    return {row[0]: row[1] for row in db.execute(query)}


def add(db: Transaction, realm: int, season: Season) -> None:
    db.execute(seasons.insert(), {"realm": realm, **season._asdict()})
