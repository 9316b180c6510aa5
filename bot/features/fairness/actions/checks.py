"""Recompute a finished round from its record."""

from contextlib import suppress
from dataclasses import dataclass

from bot.casino import session
from bot.casino.caller import Caller
from bot.casino.records import Finished, NotFinished, UnknownRound, finished
from bot.store import accounts, rounds, seeds, tables
from bot.store.schema import Transaction
from engine.fairness import find_commitments, round_code
from engine.refusals import Refusal
from engine.round import Round
from engine.verify import FailedCheck, seats_seeded_with, verify


class NotACode(Refusal): ...


class NoRoundHere(Refusal): ...


@dataclass(frozen=True, slots=True)
class Checked:
    finished: Finished
    outcome: Round | FailedCheck
    seed_matches: bool
    """The caller's seat was seeded with the text that they have set now."""


def check(db: Transaction, caller: Caller, typed: str) -> Checked:
    """Recompute the round that `typed` names, or else the caller's last."""
    found, seen = _meant(db, caller, typed.strip() or _last_code(db, caller))
    try:
        round = verify(found.past.record, seen)
    except FailedCheck as failure:
        return Checked(found, failure, seed_matches=False)
    seed = seeds.find(db, caller.user_id)
    return Checked(found, round, seed is not None and found.seat in seats_seeded_with(round, seed))


def _meant(db: Transaction, caller: Caller, typed: str) -> tuple[Finished, bytes]:
    """A footer that names two rounds means the one that it promised, once that has been played."""
    if not (named := find_commitments(typed)):
        raise NotACode
    if len(named) > 1:
        with suppress(NotFinished, UnknownRound):
            return finished(db, caller, round_code(named[-1])), named[-1]
    return finished(db, caller, round_code(named[0])), named[0]


def _last_code(db: Transaction, caller: Caller) -> str:
    """The caller's last finished round. For someone who has none, this channel's last round."""
    wallet = accounts.find(db, caller.room.realm, caller.user_id)
    if wallet and (played := rounds.played(db, wallet.account, None, 1)):
        return played[0].code
    stored = session.current(db, caller) or tables.last_used(db, caller.room.channel)
    if stored is None or stored.table.code is None:
        raise NoRoundHere
    return stored.table.code
