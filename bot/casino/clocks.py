"""What time does at a table, and the time that the bot was away."""

import math

from bot.casino.sitting import Change, Sitting, moment
from bot.store import notes, tables
from bot.store.schema import Transaction
from bot.store.tables import Shards


def due(db: Transaction, shards: Shards, now: float) -> list[int]:
    return tables.due(db, shards, now)


def expire(db: Transaction, channel: int, now: float) -> Change | None:
    """Act on the table's clock, unless a click or another process got there first."""
    if (sitting := Sitting.at(db, channel)) is None:
        return None
    after = sitting.table.expire(moment(now))
    return None if after is sitting.table else sitting.commit(after, now)


def beat(db: Transaction, shards: Shards, now: float) -> None:
    notes.note(db, _heartbeat(shards), str(now))


def absence(db: Transaction, shards: Shards, now: float) -> tuple[float, list[int]]:
    """How long these shards have gone unserved, and the tables that were left in play."""
    last = notes.recall(db, _heartbeat(shards))
    return (now - float(last) if last else math.inf), tables.live(db, shards)


def resume(db: Transaction, channel: int, now: float, down_for: float) -> Change | None:
    if (sitting := Sitting.at(db, channel)) is None or not sitting.table.is_live:
        return None
    return sitting.commit(sitting.table.resume(now, down_for), now)


def _heartbeat(shards: Shards) -> str:
    return "heartbeat" if shards.ids is None else f"heartbeat {shards.ids} of {shards.total}"
