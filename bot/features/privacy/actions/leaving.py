"""A server's data goes some time after the bot has left it."""

from bot.store import departures
from bot.store.schema import DAY, Transaction
from bot.store.tables import Shards

GRACE_DAYS = 30
_GRACE = GRACE_DAYS * DAY
BATCH = 500


def roll(db: Transaction, shards: Shards) -> dict[int, bool]:
    """These shards' servers, and whether each is down as left."""
    noted = departures.noted(db)
    return {each: each in noted for each in departures.known(db) | noted if shards.include(each)}


def due(db: Transaction, shards: Shards, now: float) -> list[int]:
    return [each for each in departures.due(db, now - _GRACE) if shards.include(each)]


def purge(db: Transaction, guild: int, now: float) -> bool:
    """Delete one batch. True while there may be more."""
    return departures.purge(db, guild, now - _GRACE, BATCH)
