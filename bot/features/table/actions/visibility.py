"""Store whether a deal has reached its players, which decides what its clock does."""

from bot.casino.sitting import Change, Sitting
from bot.store.schema import Transaction


def never_shown(db: Transaction, key: int, code: str | None, now: float, had_message: bool) -> None:
    """`code` is the deal that nobody has seen, if any.

    Unless the change `had_message`, the stored one is an old result, where nobody would look.
    """
    if sitting := Sitting.at(db, key):
        sitting.message = sitting.message if had_message else 0
        sitting.commit(sitting.table.never_shown(code) if code else sitting.table, now)


def shown_late(db: Transaction, key: int, code: str, now: float) -> Change | None:
    if (sitting := Sitting.at(db, key)) is None:
        return None
    after = sitting.table.shown_late(code, now)
    return None if after is sitting.table else sitting.commit(after, now)
