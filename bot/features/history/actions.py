"""A player's finished rounds, a page at a time."""

from dataclasses import dataclass

from bot.casino.caller import Caller
from bot.store import accounts, rounds
from bot.store.rounds import Played
from bot.store.schema import Transaction

PAGE = 10


@dataclass(frozen=True, slots=True)
class History:
    """One page. Pages go by the number of their newest round, and 0 is the first page."""

    top: int
    rounds: tuple[Played, ...]
    newer: int | None
    older: int | None


def past_rounds(db: Transaction, caller: Caller, top: int = 0, size: int = PAGE) -> History:
    if (wallet := accounts.find(db, caller.room.realm, caller.user_id)) is None:
        return History(0, (), None, None)
    found = rounds.played(db, wallet.account, top or None, size + 1)
    above = rounds.played_after(db, wallet.account, top, size) if top else []
    older = found[size].round if len(found) > size else None
    return History(top, tuple(found[:size]), max(above, default=None), older)
