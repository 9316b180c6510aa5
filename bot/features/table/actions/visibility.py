"""Store whether a deal has reached its players, which decides what its clock does."""

from bot.casino.sitting import Change, Sitting
from bot.store.schema import Transaction


def never_shown(db: Transaction, key: int, code: str, now: float, had_message: bool) -> None:
    """Unless the round `had_message`, the stored one is an old result, which nobody is watching."""
    if (sitting := Sitting.at(db, key)) and (after := sitting.table.never_shown(code)).unseen:
        sitting.message = sitting.message if had_message else 0
        sitting.commit(after, now)


def shown_late(db: Transaction, key: int, code: str, now: float) -> Change | None:
    if (sitting := Sitting.at(db, key)) is None:
        return None
    after = sitting.table.shown_late(code, now)
    return None if after is sitting.table else sitting.commit(after, now)
