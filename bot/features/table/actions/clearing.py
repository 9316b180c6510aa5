"""Remove the tables that nobody will play at again."""

from bot.casino.sitting import Sitting, moment
from bot.store import tables
from bot.store.schema import DAY, Transaction

IDLE_DAYS = 30
_BATCH = 200


def remove_idle(db: Transaction, now: float) -> bool:
    """Remove one batch. True while there may be more."""
    tables.remove(db, found := tables.idle(db, now - IDLE_DAYS * DAY, _BATCH))
    return len(found) == _BATCH


def remove(db: Transaction, table_id: int, now: float) -> None:
    """Waiting bets go back. Hands stand, or deleting a thread would undo a bad one."""
    if sitting := Sitting.at(db, table_id):
        sitting.commit(sitting.table.close(moment(now)), now)
        tables.remove(db, [table_id])
