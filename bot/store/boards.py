"""A season's leaderboards. Every query stays inside one index of the standings."""

from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Select, func, select

from bot.store.accounts import players
from bot.store.schema import Transaction
from bot.store.standings import standings

_c = standings.c


class Order(StrEnum):
    CHIPS = "chips"
    PROFIT = "profit"
    SKILL = "skill"


class Board(NamedTuple):
    realm: int
    season: int
    order: Order


class Entry(NamedTuple):
    account: int
    name: str
    score: float


def size(db: Transaction, board: Board) -> int:
    return _count(db, board, _score(board).is_not(None))


def rank(db: Transaction, board: Board, score: float) -> int:
    """Equal scores share a rank."""
    return _count(db, board, _score(board) > score) + 1


def tied_above(db: Transaction, board: Board, score: float, account: int) -> int:
    """How many of the same score are listed before this account."""
    return _count(db, board, (_score(board) == score) & (_c.account > account))


def entries(db: Transaction, board: Board, skip: int, most: int) -> list[Entry]:
    score = _score(board)
    # Names are joined after the cut, or each skipped row would be looked up too.
    cut = (
        _on(board, _c.account, score.label("score"))
        .where(score.is_not(None))
        .order_by(score.desc(), _c.account.desc())
        .offset(skip)
        .limit(most)
        .subquery()
    )
    named = (
        select(cut.c.account, players.c.name, cut.c.score)
        .join_from(cut, players, cut.c.account == players.c.account)
        .order_by(cut.c.score.desc(), cut.c.account.desc())
    )
    return [Entry(*row) for row in db.execute(named)]


def standing(db: Transaction, board: Board, account: int) -> tuple[float | None, int]:
    """The account's score, if it is ranked, and how many unhinted decisions it has made."""
    query = _on(board, _score(board).label("score"), _c.decisions).where(_c.account == account)
    row = db.execute(query).first()
    return (row.score, row.decisions) if row else (None, 0)


def _count(db: Transaction, board: Board, which: ColumnElement[bool]) -> int:
    found: int = db.execute(_on(board, func.count()).where(which)).scalar_one()
    return found


def _score(board: Board) -> Column[Any]:
    return _c[board.order.value]


def _on(board: Board, *columns: Any) -> Select[Any]:
    return select(*columns).where(_c.realm == board.realm, _c.season == board.season)
