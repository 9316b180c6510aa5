"""Finished rounds: who may see one, checking it, and a player's list of them."""

import re
from dataclasses import dataclass

from bot.casino.caller import Caller
from bot.store import accounts, rounds, seeds, tables
from bot.store.accounts import PERSONAL
from bot.store.rounds import PastRound, Played
from bot.store.schema import Transaction
from engine.fairness import CODE_BYTES, round_code
from engine.refusals import Refusal
from engine.round import Round
from engine.verify import FailedCheck, seats_seeded_with, verify

PAGE = 10
_COMMITMENT = re.compile(f"(?:[0-9a-f]{{2}}){{{CODE_BYTES},32}}")


class NotACode(Refusal): ...


class NoRoundHere(Refusal): ...


class NotFinished(Refusal): ...


class UnknownRound(Refusal):
    """Also for a round that is not the caller's to see, so that asking reveals nothing."""


@dataclass(frozen=True, slots=True)
class Finished:
    code: str
    past: PastRound
    names: tuple[str | None, ...]
    """By seat. None for a player who has been forgotten."""
    seat: int | None
    """The caller's, if they played."""


@dataclass(frozen=True, slots=True)
class Checked:
    finished: Finished
    outcome: Round | FailedCheck
    seed_matches: bool
    """The caller's seat was seeded with the text that they have set now."""


@dataclass(frozen=True, slots=True)
class History:
    """One page. Pages go by the number of their newest round, and 0 is the first page."""

    top: int
    rounds: tuple[Played, ...]
    newer: int | None
    older: int | None


def finished(db: Transaction, caller: Caller, code: str) -> Finished:
    room = caller.room
    if not _COMMITMENT.fullmatch(code):
        raise UnknownRound
    if (past := rounds.find(db, room.realm, code)) is None:
        stored = tables.find(db, room.channel)
        if stored and code == (
            stored.table.code if stored.table.running else round_code(stored.table.commitment)
        ):
            raise NotFinished
        raise UnknownRound
    named = accounts.named(db, [seat.account for seat in past.seats])
    players = [named.get(seat.account) for seat in past.seats]
    own = (seat for seat, who in enumerate(players) if who and who.user_id == caller.user_id)
    seat = next(own, None)
    # Every DM shares one realm, so there a round is for its players and its own channel only.
    if room.realm == PERSONAL and seat is None and past.channel != room.channel:
        raise UnknownRound
    return Finished(code, past, tuple(who.name if who else None for who in players), seat)


def check(db: Transaction, caller: Caller, typed: str) -> Checked:
    """Recompute the round that `typed` names, or else the last one in this channel."""
    seen = _commitment(typed if typed.strip() else _last_code(db, caller))
    found = finished(db, caller, round_code(seen))
    try:
        round = verify(found.past.record, seen)
    except FailedCheck as failure:
        return Checked(found, failure, seed_matches=False)
    seed = seeds.find(db, caller.user_id)
    return Checked(found, round, seed is not None and found.seat in seats_seeded_with(round, seed))


def history(db: Transaction, caller: Caller, top: int = 0, size: int = PAGE) -> History:
    if (wallet := accounts.find(db, caller.room.realm, caller.user_id)) is None:
        return History(0, (), None, None)
    found = rounds.played(db, wallet.account, top or None, size + 1)
    above = rounds.played_after(db, wallet.account, top, size) if top else []
    older = found[size].round if len(found) > size else None
    return History(top, tuple(found[:size]), max(above, default=None), older)


def _last_code(db: Transaction, caller: Caller) -> str:
    stored = tables.find(db, caller.room.channel)
    if stored is None or stored.table.code is None:
        raise NoRoundHere
    return stored.table.code


def _commitment(typed: str) -> bytes:
    """A code or a whole commitment, even with the rest of a table's footer pasted around it."""
    if (found := _COMMITMENT.search(typed.lower())) is None:
        raise NotACode
    return bytes.fromhex(found[0])
