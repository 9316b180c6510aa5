"""Giving chips to another player on the same server."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.casino import guard, wallets
from bot.casino.caller import Caller
from bot.casino.house import house_of
from bot.casino.passing import TooNewToGive, check_age, check_cap, check_passing
from bot.store import accounts, closed_wallets, ledger, limits
from bot.store.accounts import Wallet
from bot.store.ledger import Reason, Transfer
from bot.store.locks import lock_players
from bot.store.schema import Transaction
from engine.chips import CHIP, parse_amount
from engine.refusals import Refusal


class Bar(Enum):
    NOT_A_SERVER = auto()
    TURNED_OFF = auto()
    ONESELF = auto()
    BOT = auto()
    STRANGER = auto()
    REPEAT = auto()


@dataclass
class NoGift(Refusal):
    bar: Bar


@dataclass
class CannotSpare(Refusal):
    wallet: Wallet


@dataclass(frozen=True, slots=True)
class Recipient:
    user_id: int
    name: str
    is_bot: bool = False
    is_member: bool = True


@dataclass(frozen=True, slots=True)
class Gift:
    giver: str
    recipient: str
    amount: int


def give(db: Transaction, caller: Caller, to: Recipient, typed: str) -> Gift:
    lock_players(db, caller.user_id, to.user_id)
    guard.admit(db, caller)
    house, realm, now = house_of(db, caller.room), caller.room.realm, caller.now
    bars = {
        Bar.NOT_A_SERVER: not caller.room.server,
        Bar.TURNED_OFF: not house.gifts,
        Bar.ONESELF: to.user_id == caller.user_id,
        Bar.BOT: to.is_bot,
        Bar.STRANGER: not to.is_member,
    }
    if bar := next((bar for bar, applies in bars.items() if applies), None):
        raise NoGift(bar)
    check_age(house, caller.user_id, now)
    if (giver := accounts.find(db, realm, caller.user_id, caller.name)) is None:
        raise TooNewToGive(0)
    check_passing(db, giver.account)
    if accounts.find(db, realm, to.user_id) is None and _has_left(db, realm, to.user_id, now):
        raise wallets.WalletClosed
    taker = wallets.account_of(db, caller, to.user_id, to.name)
    wallet = wallets.hold(db, realm, [giver.account, taker], now)[giver.account]
    if ledger.has(db, giver.account, Reason.GIFT, str(caller.id)):
        raise NoGift(Bar.REPEAT)
    # Checked first, or `all` of an empty wallet would be refused for being zero.
    if wallet.balance < CHIP or (amount := parse_amount(typed, wallet.balance)) > wallet.balance:
        raise CannotSpare(wallet)
    check_cap(db, house, realm, caller.user_id, giver.account, amount, now)
    legs = (giver.account, -amount, taker), (taker, amount, giver.account)
    for account, change, other in sorted(legs):
        ledger.post(db, Transfer(account, Reason.GIFT, str(caller.id), now, change, other=other))
    return Gift(caller.name, to.name, amount)


def _has_left(db: Transaction, realm: int, user_id: int, now: float) -> bool:
    """A gift must not put someone who has stepped away back on the leaderboard."""
    return bool(
        closed_wallets.find(db, realm, user_id, now) or limits.find(db, user_id, now).break_until
    )
