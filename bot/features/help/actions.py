"""Which game `/help` is to explain."""

from bot.casino.caller import Caller
from bot.casino.house import House, house_of
from bot.store.schema import Transaction


def house_here(db: Transaction, caller: Caller) -> House:
    return house_of(db, caller.room)
