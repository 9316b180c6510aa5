"""Opening a wallet, and looking into it."""

from dataclasses import dataclass

from bot.casino.caller import Caller
from bot.casino.house import House, house_of
from bot.store import accounts, ledger
from bot.store.accounts import Wallet
from bot.store.ledger import Kind, Transfer
from bot.store.schema import Transaction


@dataclass(frozen=True, slots=True)
class Funds:
    balance: int
    in_play: int
    house: House


def wallet_of(
    db: Transaction, realm: int, user_id: int, name: str, house: House, now: float
) -> Wallet:
    """The player's wallet, opened with the starting chips if this is their first visit."""
    if wallet := accounts.find(db, realm, user_id, name):
        return wallet
    account = accounts.create(db, realm, user_id, name)
    ledger.post(db, Transfer(account, Kind.OPENING, "", now, house.starting_chips))
    return Wallet(account, house.starting_chips, 0, None)


def funds(db: Transaction, caller: Caller) -> Funds:
    """What the caller has to play with. Looking stores nothing about them."""
    house = house_of(db, caller.room)
    if wallet := accounts.find(db, caller.room.realm, caller.user_id):
        return Funds(wallet.balance, wallet.in_play, house)
    return Funds(house.starting_chips, 0, house)
