"""Each player's mistakes, added up by kind.

The number of kinds is limited, so a player's rows do not keep growing with the rounds played.
"""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Double, ForeignKey, Table, Text, select

from bot.store.accounts import players
from bot.store.prepared import Prepared
from bot.store.schema import INSERTS, Insert, Transaction, metadata
from engine.review import Situation
from engine.seat import Move

habits = Table(
    "habits",
    metadata,
    Column("account", ForeignKey(players.c.account, ondelete="CASCADE"), primary_key=True),
    Column("situation", Text, primary_key=True),
    Column("move", Text, primary_key=True),
    Column("best", Text, primary_key=True),
    Column("times", BigInteger, nullable=False),
    Column("cost", Double, nullable=False),
)
_c = habits.c


class Habit(NamedTuple):
    situation: Situation
    move: Move
    best: Move
    times: int
    cost: float


def _adding(insert: Insert) -> Prepared:
    sums = {name: _c[name] + insert.excluded[name] for name in ("times", "cost")}
    return Prepared(
        insert.on_conflict_do_update(index_elements=habits.primary_key, set_=sums), *_c.keys()
    )


_COUNT = {dialect: _adding(insert(habits)) for dialect, insert in INSERTS.items()}


def count(db: Transaction, account: int, habit: Habit) -> None:
    words = {name: str(getattr(habit, name)) for name in ("situation", "move", "best")}
    _COUNT[db.dialect.name].rows(db, habit._asdict() | words | {"account": account})


def by_cost(db: Transaction, account: int, most: int) -> list[Habit]:
    query = select(habits).where(_c.account == account).order_by(_c.cost.desc()).limit(most)
    return [
        Habit(Situation.parse(row.situation), Move(row.move), Move(row.best), row.times, row.cost)
        for row in db.execute(query)
    ]
