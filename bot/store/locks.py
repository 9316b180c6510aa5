"""A step locks its player first, then tables, then wallets, each kind in order of number."""

from sqlalchemy import BigInteger, bindparam, func, select

from bot.store.schema import Transaction

_LOCK = select(func.pg_advisory_xact_lock(bindparam("user_id", type_=BigInteger)))


def lock_players(db: Transaction, *user_ids: int) -> None:
    """Hold players until the commit, even those without a row. SQLite has only one writer."""
    if db.dialect.name == "postgresql":
        for user_id in sorted(set(user_ids)):
            db.execute(_LOCK, {"user_id": user_id})
