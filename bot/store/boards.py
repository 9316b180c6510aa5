"""A season's leaderboards. Every query uses a single index of the standings.

COUNT and OFFSET read an index entry for each player they pass, so the queries pass few players.
"""

from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Select, Tuple, asc, desc, func, select, tuple_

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


class Cursor(NamedTuple):
    """A player's sort key on a leaderboard, which lists the highest first."""

    score: float
    account: int


class Position(NamedTuple):
    spot: Cursor
    rank: int
    """Players with equal scores share a rank."""
    before: int
    """How many players are listed above this one."""
    size: int


def size(db: Transaction, board: Board) -> int:
    return _count(db, board, _score(board).is_not(None))


def place(db: Transaction, board: Board, spot: Cursor) -> Position:
    """Find the position of `spot`, with three counts that together read each player only once."""
    above, tied = _count(db, board, _score(board) > spot.score), tied_above(db, board, spot)
    size = above + tied + _count(db, board, _sort_key(board) <= spot)
    return Position(spot, above + 1, above + tied, size)


def tied_above(db: Transaction, board: Board, spot: Cursor) -> int:
    """Count the players with the same score who are listed above `spot`."""
    return _count(db, board, (_score(board) == spot.score) & (_c.account > spot.account))


def seek(db: Transaction, board: Board, index: int, size: int, known: Position | None) -> Cursor:
    """Return the cursor of the player listed at `index`, counting from 0.

    The query skips rows from the top, from the bottom or from `known`, whichever is nearest.
    """
    ranked: ColumnElement[bool] = _score(board).is_not(None)
    walks = [(index, desc, ranked), (size - 1 - index, asc, ranked)]
    if known and known.before <= index:
        walks.append((index - known.before, desc, _sort_key(board) <= known.spot))
    elif known:
        walks.append((known.before - index, asc, _sort_key(board) >= known.spot))
    steps, way, start = min(walks, key=lambda walk: walk[0])
    query = _on(board, _score(board), _c.account).where(start)
    query = query.order_by(way(_score(board)), way(_c.account)).offset(steps).limit(1)
    return Cursor._make(db.execute(query).one())


def entries(db: Transaction, board: Board, first: Cursor, most: int) -> list[Entry]:
    query = (
        _on(board, _c.account, players.c.name, _score(board))
        .join_from(standings, players)
        .where(_sort_key(board) <= first)
        .order_by(_score(board).desc(), _c.account.desc())
    )
    return list(map(Entry._make, db.execute(query.limit(most))))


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


def _sort_key(board: Board) -> Tuple:
    return tuple_(_score(board), _c.account)


def _on(board: Board, *columns: Any) -> Select[Any]:
    return select(*columns).where(_c.realm == board.realm, _c.season == board.season)
