"""A wallet, with its latest ledger lines."""

from dataclasses import dataclass

from bot.casino import wallets
from bot.casino.caller import Caller
from bot.casino.purses import purse
from bot.casino.wallets import Funds
from bot.store import accounts, ledger
from bot.store.accounts import Player
from bot.store.ledger import Line
from bot.store.realms import PERSONAL
from bot.store.schema import Transaction

_LINES = 8


@dataclass(frozen=True, slots=True)
class Statement:
    funds: Funds
    personal: bool
    lines: tuple[Line, ...] = ()
    others: tuple[Player, ...] = ()
    """Those whom the lines name, unless they have been forgotten."""
    can_claim: bool = False


def statement(db: Transaction, caller: Caller) -> Statement:
    """Opens no wallet, but books a new season's reset, so that the lines explain the balance."""
    realm, funds = caller.room.realm, wallets.funds(db, caller)
    if (wallet := wallets.catch_up(db, caller)) is None:
        return Statement(funds, realm == PERSONAL)
    lines = ledger.recent(db, wallet.account, _LINES)
    others = accounts.named(db, {line.other for line in lines if line.other})
    can_claim = purse(db, realm, funds.house, wallet, caller.now).can_claim
    return Statement(funds, realm == PERSONAL, tuple(lines), tuple(others.values()), can_claim)
