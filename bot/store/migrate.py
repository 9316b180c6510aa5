"""Bring a database to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from bot.store.schema import Transaction


def migrate(db: Transaction) -> None:
    config = Config(attributes={"connection": db})
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    command.upgrade(config, "head")
