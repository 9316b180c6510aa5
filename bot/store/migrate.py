"""Bring a database to this release's schema.

Revision N is the file `migrations/versions/vN_*.py`. Alembic takes 9 MB, so it is loaded only
when there is something to migrate.
"""

from pathlib import Path

from sqlalchemy import func, inspect, select, text

from bot.store.schema import Transaction

_SCRIPTS = Path(__file__).with_name("migrations")
_REVISIONS = sorted(
    (file.name[1:].split("_")[0] for file in _SCRIPTS.glob("versions/v*.py")), key=int
)
_LOCK = 0xB1AC_7AC2


class NewerDatabase(Exception):
    def __str__(self) -> str:
        return "This database is from a newer release. Upgrade the bot; nothing was changed."


def version(db: Transaction) -> str | None:
    """The database's schema version, or None if it is empty."""
    if not inspect(db).has_table("alembic_version"):
        return None
    found: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in _REVISIONS:
        raise NewerDatabase
    return found


def is_current(db: Transaction) -> bool:
    return version(db) == _REVISIONS[-1]


def migrate(db: Transaction) -> None:
    from alembic import command
    from alembic.config import Config

    if db.dialect.name == "postgresql":  # SQLite's transaction already shuts out other writers.
        db.exec_driver_sql("SET LOCAL lock_timeout = 0")
        db.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
