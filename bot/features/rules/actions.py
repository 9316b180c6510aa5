"""What a player may ask about a table before sitting down."""

from dataclasses import dataclass

from bot.casino import session
from bot.casino.caller import Caller
from bot.casino.house import House, house_of
from bot.store import tables
from bot.store.schema import Transaction
from engine.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Terms:
    house: House
    changing: bool
    """A round is being played under earlier rules."""
    barred: Refusal | None
    """Why no bet is taken here, if none is."""


def terms(db: Transaction, caller: Caller) -> Terms:
    house = house_of(db, caller.room)
    stored = session.current(db, caller) or tables.last_used(db, caller.room.channel)
    running = stored.table.running if stored else None
    changing = running is not None and running.rules != house.rules
    try:
        house.admit(caller.room)
    except Refusal as refusal:
        return Terms(house, changing, refusal)
    return Terms(house, changing, None)
