"""Hold players to the limits that they have set, and to a suspension."""

from dataclasses import dataclass

from bot.casino.caller import Caller
from bot.store import accounts, closed_wallets, ledger, limits, restrictions
from bot.store.accounts import Wallet
from bot.store.realms import match_of
from bot.store.schema import DAY, Transaction
from engine.refusals import Refusal

WINDOW = DAY
"""How long a result counts against a loss limit."""


@dataclass
class OnBreak(Refusal):
    until: float


class Suspended(Refusal): ...


@dataclass
class OverLimit(Refusal):
    limit: int
    room: int
    needed: int


def admit(db: Transaction, caller: Caller) -> None:
    """Refuse a player who is suspended or on a break, by Discord's clock. They are locked."""
    if until := limits.find(db, caller.user_id, caller.at).break_until:
        raise OnBreak(until)
    if restrictions.find(db, caller.room.realm, caller.user_id).suspended:
        raise Suspended


def check_stake(db: Transaction, realm: int, wallet: Wallet, amount: int, now: float) -> None:
    """Refuse a stake whose loss would pass the limit. The wallet is locked."""
    if (found := limit_and_room(db, realm, wallet, now)) and amount > found[1]:
        raise OverLimit(*found, amount)


def limit_and_room(
    db: Transaction, realm: int, wallet: Wallet, now: float
) -> tuple[int, int] | None:
    """The player's loss limit, if they have one, and how much more it lets them stake."""
    applies = wallet.limited and not match_of(realm)
    for player in accounts.named(db, [wallet.account]).values() if applies else ():
        if (limit := limits.find(db, player.user_id, now).loss) is not None:
            return limit, max(limit - at_risk(db, realm, player.user_id, wallet, now), 0)
    return None


def at_risk(db: Transaction, realm: int, user_id: int, wallet: Wallet | None, now: float) -> int:
    """The wallet's net loss in the window if every open stake were lost. Below zero if ahead."""
    own = wallet.in_play - sum(ledger.results(db, wallet.account, now - WINDOW)) if wallet else 0
    return own + carried(db, realm, user_id, now)


def carried(db: Transaction, realm: int, user_id: int, now: float) -> int:
    """The loss of a deleted wallet that still counts."""
    closed = closed_wallets.find(db, realm, user_id, now)
    return closed.lost if closed and closed.deleted_at > now - WINDOW else 0
