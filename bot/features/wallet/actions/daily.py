"""Free chips once a day, and more for each day in a row. Days are the server's own."""

from dataclasses import dataclass

from bot.casino import guard, wallets
from bot.casino.caller import Caller
from bot.casino.house import house_of
from bot.store import dailies, ledger
from bot.store.dailies import Claim
from bot.store.ledger import Reason, Transfer
from bot.store.locks import lock_players
from bot.store.schema import Transaction
from engine.chips import CHIP
from engine.refusals import Refusal

_PERCENTS = (100, 125, 150, 175, 200)
"""Of the house's daily amount, for each day of a streak. The last goes on."""


class NoDaily(Refusal): ...


@dataclass
class AlreadyClaimed(Refusal):
    next_at: float


@dataclass(frozen=True, slots=True)
class Claimed:
    amount: int
    streak: int
    balance: int
    next_at: float
    next_amount: int


def claim(db: Transaction, caller: Caller) -> Claimed:
    lock_players(db, caller.user_id)
    guard.admit(db, caller)
    house, realm = house_of(db, caller.room), caller.room.realm
    if not house.daily:
        raise NoDaily
    account = wallets.wallet_of(db, realm, caller.user_id, caller.name, house, caller.now).account
    wallet = wallets.hold(db, realm, [account], caller.now)[account]
    # By the interaction's time, so that one delivered again after midnight is still a repeat.
    today = house.day_at(caller.at)
    last = dailies.last(db, account)
    streak = last.streak + 1 if last and house.is_day_after(last.day, caller.at) else 1
    amount, next_at = _amount(house.daily, streak), house.day_ends(today)
    if last and last.day >= today:  # Perhaps in a wallet that was deleted since.
        raise AlreadyClaimed(house.day_ends(last.day))
    if not ledger.post(db, Transfer(account, Reason.DAILY, str(today), caller.now, amount)):
        raise AlreadyClaimed(next_at)
    dailies.save(db, account, Claim(today, streak))
    next_amount = _amount(house.daily, streak + 1)
    return Claimed(amount, streak, wallet.balance + amount, next_at, next_amount)


def _amount(daily: int, streak: int) -> int:
    return daily * _PERCENTS[min(streak, len(_PERCENTS)) - 1] // (100 * CHIP) * CHIP
