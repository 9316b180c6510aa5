"""Keep the standings, and read a page of them with the caller's own place."""

from dataclasses import dataclass

from bot.casino.caller import Caller
from bot.casino.settled import Follower, Settled
from bot.store import accounts, boards, seasons, standings
from bot.store.boards import Board, Cursor, Entry, Order, Position
from bot.store.schema import Transaction
from engine.refusals import Refusal

PAGE = 10


class NoLeaderboard(Refusal):
    """Personal wallets share a realm, but their owners are strangers to each other."""


@dataclass(frozen=True, slots=True)
class RankedEntry:
    rank: int
    entry: Entry


@dataclass(frozen=True, slots=True)
class BoardPage:
    board: Board
    number: int
    size: int
    """How many players the whole board has."""
    lines: tuple[RankedEntry, ...]
    own: RankedEntry | None
    own_decisions: int

    @property
    def last(self) -> int:
        return _page_of(self.size)


@Follower
def count_round(db: Transaction, settled: Settled) -> None:
    """This also queues the round for its review."""
    standings.count_round(db, settled.number, settled.staked)


def page(db: Transaction, caller: Caller, order: Order, number: int | None = 1) -> BoardPage:
    """Page `number`, counted from 1, or the nearest there is. None asks for the caller's own."""
    if not caller.room.server:
        raise NoLeaderboard
    realm = caller.room.realm
    board = Board(realm, seasons.current(db, realm).number, order)
    own, decisions = _own(db, caller, board)
    size = own.size if own else boards.size(db, board)
    if number is None and own:
        number = _page_of(own.before + 1)
    number = max(1, min(number or 1, _page_of(size)))
    lines = _lines(db, board, (number - 1) * PAGE, size, own) if size else ()
    line = (
        RankedEntry(own.rank, Entry(own.spot.account, caller.name, own.spot.score)) if own else None
    )
    return BoardPage(board, number, size, lines, line, decisions)


def _own(db: Transaction, caller: Caller, board: Board) -> tuple[Position | None, int]:
    if (wallet := accounts.find(db, board.realm, caller.user_id)) is None:
        return None, 0
    score, decisions = boards.standing(db, board, wallet.account)
    if score is None:
        return None, decisions
    return boards.place(db, board, Cursor(score, wallet.account)), decisions


def _lines(
    db: Transaction, board: Board, skip: int, size: int, own: Position | None
) -> tuple[RankedEntry, ...]:
    first = boards.seek(db, board, skip, size, own)
    # A tie at the top of the page may have begun on an earlier one.
    ranks = {own.spot.score: own.rank} if own else {}
    if first.score not in ranks:
        ranks[first.score] = skip + 1 - boards.tied_above(db, board, first)
    return tuple(
        RankedEntry(ranks.setdefault(entry.score, place), entry)
        for place, entry in enumerate(boards.entries(db, board, first, PAGE), skip + 1)
    )


def _page_of(place: int) -> int:
    return max(1, -(-place // PAGE))
