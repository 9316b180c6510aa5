"""One page of a server's leaderboard, and the caller's own place on it."""

from dataclasses import dataclass

from bot.casino.caller import Caller
from bot.store import accounts, boards, seasons
from bot.store.accounts import PERSONAL
from bot.store.boards import Board, Entry, Order
from bot.store.schema import Transaction
from engine.refusals import Refusal

PAGE = 10


class NoLeaderboard(Refusal):
    """Personal wallets share a realm, but their owners are strangers to each other."""


@dataclass(frozen=True, slots=True)
class Line:
    rank: int
    entry: Entry


@dataclass(frozen=True, slots=True)
class Page:
    board: Board
    number: int
    size: int
    """How many players the whole board has."""
    lines: tuple[Line, ...]
    own: Line | None
    own_decisions: int

    @property
    def last(self) -> int:
        return _page_of(self.size)


def page(db: Transaction, caller: Caller, order: Order, number: int | None = 1) -> Page:
    """Page `number`, counted from 1, or the nearest there is. None asks for the caller's own."""
    if (realm := caller.room.realm) == PERSONAL:
        raise NoLeaderboard
    board = Board(realm, seasons.current(db, realm).number, order)
    size = boards.size(db, board)
    own, decisions = _own(db, caller, board)
    if number is None and own:
        tied = boards.tied_above(db, board, own.entry.score, own.entry.account)
        number = _page_of(own.rank + tied)
    number = max(1, min(number or 1, _page_of(size)))
    return Page(board, number, size, _lines(db, board, (number - 1) * PAGE), own, decisions)


def _own(db: Transaction, caller: Caller, board: Board) -> tuple[Line | None, int]:
    if (wallet := accounts.find(db, board.realm, caller.user_id)) is None:
        return None, 0
    score, decisions = boards.standing(db, board, wallet.account)
    if score is None:
        return None, decisions
    return Line(boards.rank(db, board, score), Entry(wallet.account, caller.name, score)), decisions


def _lines(db: Transaction, board: Board, skip: int) -> tuple[Line, ...]:
    entries = boards.entries(db, board, skip, PAGE)
    # A tie at the top of the page may have begun on an earlier one.
    ranks = {first.score: boards.rank(db, board, first.score) for first in entries[:1]}
    return tuple(
        Line(ranks.setdefault(entry.score, place), entry)
        for place, entry in enumerate(entries, skip + 1)
    )


def _page_of(place: int) -> int:
    return max(1, -(-place // PAGE))
