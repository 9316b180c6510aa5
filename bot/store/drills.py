"""Each account's practice."""

from typing import Any

from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, Table, bindparam, select

from bot.store.accounts import accounts
from bot.store.schema import Transaction, metadata, put
from engine.cards import Card
from engine.drill import Drill
from engine.questions import Answer, Question
from engine.review import Situation
from engine.rules import Rules
from engine.seat import Move

drills = Table(
    "drills",
    metadata,
    Column("account", ForeignKey(accounts.c.id, ondelete="CASCADE"), primary_key=True),
    Column("question", JSON, nullable=False),
    Column("number", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("owed", JSON, nullable=False),
    Column("last", JSON),
    Column("answered_at", Double, nullable=False),
)

_FIND = select(drills).where(drills.c.account == bindparam("account"))


def find(db: Transaction, account: int) -> Drill | None:
    if (row := db.execute(_FIND, {"account": account}).first()) is None:
        return None
    owed = {Situation.parse(key): left for key, left in row.owed}
    last = row.last and Answer(_load(row.last), Move(row.last["move"]))
    return Drill(
        _load(row.question), row.number, row.streak, row.best_streak, owed, last, row.answered_at
    )


def save(db: Transaction, account: int, drill: Drill) -> None:
    last = drill.last
    row = {
        "account": account,
        "question": _dump(drill.question),
        "number": drill.number,
        "streak": drill.streak,
        "best_streak": drill.best_streak,
        "owed": [(str(situation), left) for situation, left in drill.owed.items()],
        "last": last and _dump(last.question) | {"move": last.move},
        "answered_at": drill.answered_at,
    }
    put(db, drills, row)


def _dump(question: Question) -> dict[str, Any]:
    return {
        "rules": question.rules.to_json(),
        "cards": [str(card) for card in question.cards],
        "upcard": str(question.upcard),
        "insuring": question.insuring,
    }


def _load(stored: dict[str, Any]) -> Question:
    cards, upcard = tuple(map(Card.parse, stored["cards"])), Card.parse(stored["upcard"])
    return Question(Rules.from_json(stored["rules"]), cards, upcard, stored["insuring"])
