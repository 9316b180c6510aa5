"""What a player does at a table."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.casino import guard, wallets
from bot.casino.caller import Caller
from bot.casino.sitting import Change, Sitting, moment
from bot.casino.wallets import BetweenSeasons, Funds, wallet_of
from bot.store import accounts, seeds
from bot.store.schema import Transaction
from engine.chips import check_bet, parse_bet
from engine.fairness import Seed
from engine.record import fair_deal
from engine.seat import Move
from engine.table import Bet, Click, Outdated


class Usual(Enum):
    """A bet that the player did not type."""

    MINIMUM = auto()
    LAST = auto()


@dataclass(frozen=True, slots=True)
class Placed:
    change: Change
    amount: int
    out_of_chips: bool
    """The player could not afford the minimum, so the hand is free."""


def bet(db: Transaction, caller: Caller, wanted: str | Usual, wait: bool = False) -> Placed:
    sitting = Sitting.of(db, caller)
    table, house = sitting.table, sitting.house
    wallet = wallet_of(db, sitting.room.realm, caller.user_id, caller.name, house, caller.now)
    table.admit(wallet.account, Click(caller.at, caller.seen) if caller.message else None)
    if table.round and any(each.bet_id == caller.id for each in fair_deal(table.round).seeds):
        raise Outdated  # Delivered twice. A free hand has no ledger key to catch that.
    guard.admit(db, caller)
    house.admit(sitting.room)
    if wallet.behind and wallet.account not in table.stakes:
        raise BetweenSeasons  # Or hands that overlap would keep last season's chips in play.
    funds = wallet.balance + table.stakes.get(wallet.account, 0)
    out_of_chips = isinstance(wanted, Usual) and funds < house.bets.low
    if isinstance(wanted, str):
        amount = parse_bet(wanted, funds, house.bets)
    elif out_of_chips or (wanted is Usual.LAST and wallet.last_bet == 0):
        amount = 0
    else:
        last = wallet.last_bet if wanted is Usual.LAST else None
        amount = check_bet(last or house.bets.low, funds, house.bets)
    seed = Seed.of(caller.id, seeds.find(db, caller.user_id))
    after = table.bet(Bet(wallet.account, amount, seed, caller.at, wait), moment(caller.now))
    change = sitting.commit(after, caller.now, caller.id)
    if not out_of_chips and amount != wallet.last_bet:
        accounts.remember_bet(db, wallet.account, amount)
    return Placed(change, amount, out_of_chips)


def budget(db: Transaction, caller: Caller) -> Funds:
    """What the caller can bet here. A bet of theirs that is waiting would be replaced."""
    funds = wallets.funds(db, caller)
    if (sitting := Sitting.at(db, caller.room.channel, lock=False)) is None:
        return funds
    account = sitting.account_of(caller.user_id)
    held = sum(bet.amount for bet in sitting.table.waiting if bet.player == account)
    return replace(funds, balance=funds.balance + held)


def move(db: Transaction, caller: Caller, code: str, chosen: Move) -> Change:
    sitting = Sitting.of(db, caller)
    player, click = sitting.account_of(caller.user_id), Click(caller.at, caller.seen)
    after = sitting.table.move(code, player, chosen, click, moment(caller.now))
    return sitting.commit(after, caller.now, caller.id)


def leave(db: Transaction, caller: Caller) -> Change:
    sitting = Sitting.of(db, caller)
    after = sitting.table.leave(sitting.account_of(caller.user_id))
    return sitting.commit(after, caller.now, caller.id)


def deal(db: Transaction, caller: Caller) -> Change:
    sitting = Sitting.of(db, caller)
    after = sitting.table.deal_now(sitting.account_of(caller.user_id), moment(caller.now))
    return sitting.commit(after, caller.now, caller.id)
