"""Bring a database to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, select

from bot.store.schema import Transaction

_SCRIPTS = Path(__file__).with_name("migrations")
_LOCK = 0xB1AC_7AC2


class NewerDatabase(Exception):
    def __str__(self) -> str:
        return "This database is from a newer release. Upgrade the bot; nothing was changed."


def version(db: Transaction) -> str | None:
    """The database's schema version, or None if it is empty."""
    found = MigrationContext.configure(db).get_current_revision()
    known = {script.revision for script in ScriptDirectory(_SCRIPTS).walk_revisions()}
    if found is not None and found not in known:
        raise NewerDatabase
    return found


def is_current(db: Transaction) -> bool:
    return version(db) == ScriptDirectory(_SCRIPTS).get_current_head()


def migrate(db: Transaction) -> None:
    if db.dialect.name == "postgresql":  # SQLite's transaction already shuts out other writers.
        db.exec_driver_sql("SET LOCAL lock_timeout = 0")
        db.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
