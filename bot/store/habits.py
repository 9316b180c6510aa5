"""Each player's mistakes, added up by kind.

The number of kinds is limited, so a player's rows do not keep growing with the rounds played.
"""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Double, ForeignKey, Table, Text, select

from bot.store.accounts import players
from bot.store.schema import Transaction, metadata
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


def count(db: Transaction, account: int, habit: Habit) -> None:
    key = {
        "account": account,
        "situation": str(habit.situation),
        "move": habit.move.value,
        "best": habit.best.value,
    }
    known = habits.update().filter_by(**key)
    if not db.execute(
        known.values(times=_c.times + habit.times, cost=_c.cost + habit.cost)
    ).rowcount:
        db.execute(habits.insert(), {**key, "times": habit.times, "cost": habit.cost})


def costliest(db: Transaction, account: int) -> Habit | None:
    query = select(habits).where(_c.account == account).order_by(_c.cost.desc()).limit(1)
    if (row := db.execute(query).first()) is None:
        return None
    situation = Situation.parse(row.situation)
    return Habit(situation, Move(row.move), Move(row.best), row.times, row.cost)
