"""Hold players to the limits that they have set."""

from dataclasses import dataclass

from bot.casino.caller import Caller
from bot.store import accounts, closed_wallets, ledger, limits
from bot.store.accounts import Wallet
from bot.store.schema import DAY, Transaction
from engine.refusals import Refusal

WINDOW = DAY
"""How long a result counts against a loss limit."""


@dataclass
class OnBreak(Refusal):
    until: float


@dataclass
class OverLimit(Refusal):
    limit: int
    room: int
    needed: int


def admit(db: Transaction, caller: Caller) -> None:
    if until := limits.find(db, caller.user_id, caller.now).break_until:
        raise OnBreak(until)


def check_stake(db: Transaction, realm: int, wallet: Wallet, amount: int, now: float) -> None:
    """Refuse a stake whose loss would pass the limit. The wallet is locked."""
    if not wallet.limited:
        return
    for player in accounts.named(db, [wallet.account]).values():
        if (limit := limits.find(db, player.user_id, now).loss) is not None:
            room = limit - at_risk(db, realm, player.user_id, wallet, now)
            if amount > room:
                raise OverLimit(limit, max(room, 0), amount)


def at_risk(db: Transaction, realm: int, user_id: int, wallet: Wallet | None, now: float) -> int:
    """The wallet's net loss in the window if every open stake were lost. Below zero if ahead."""
    own = wallet.in_play - sum(ledger.results(db, wallet.account, now - WINDOW)) if wallet else 0
    return own + carried(db, realm, user_id, now)


def carried(db: Transaction, realm: int, user_id: int, now: float) -> int:
    """The loss of a deleted wallet that still counts."""
    closed = closed_wallets.find(db, realm, user_id, now)
    return closed.lost if closed and closed.deleted_at > now - WINDOW else 0
