"""An admin grants a member chips, or takes some away."""

from dataclasses import dataclass
from enum import StrEnum

from bot.casino import staff
from bot.casino.caller import Caller
from bot.casino.wallets import WalletClosed, account_of, hold
from bot.features.admin.actions.house_settings import read_chips
from bot.features.wallet.actions.gifts import Bar, NoGift, Recipient
from bot.store import ledger
from bot.store.admin_log import Action, Deed
from bot.store.ledger import Reason, Transfer
from bot.store.locks import lock_players
from bot.store.schema import Transaction
from engine.players import Outdated
from engine.refusals import Refusal


@dataclass
class TooFewToTake(Refusal):
    balance: int


class Way(StrEnum):
    GRANT = "grant"
    TAKE = "take"


@dataclass(frozen=True, slots=True)
class Granted:
    user_id: int
    amount: int
    """Negative if taken."""
    balance: int


def grant(db: Transaction, caller: Caller, way: Way, to: Recipient, typed: str) -> Granted:
    """Chips on the table are out of reach: only the wallet can be taken from."""
    if to.is_bot:
        raise NoGift(Bar.BOT)
    lock_players(db, caller.user_id, to.user_id)
    if (account := staff.member_account(db, caller, to.user_id, to.name)) is None:
        raise WalletClosed
    admin = account_of(db, caller, caller.user_id, caller.name)
    balance = hold(db, caller.room.realm, [account], caller.now)[account].balance
    amount = read_chips(typed) if way is Way.GRANT else -_taken(typed, balance)
    if not amount or balance + amount < 0:
        raise TooFewToTake(balance)
    transfer = Transfer(account, Reason.GRANT, str(caller.id), caller.now, amount, other=admin)
    if not ledger.post(db, transfer):
        raise Outdated
    staff.record(db, caller, Action(Deed.GRANT, balance, balance + amount, other=account))
    return Granted(to.user_id, amount, balance + amount)


def _taken(typed: str, balance: int) -> int:
    """All of a balance includes its part of a chip, which no other amount can name."""
    if typed.strip().lower() in ("all", "100%"):
        return balance
    return read_chips(typed, balance) if balance else 0
