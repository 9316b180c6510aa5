"""Small facts that the bot keeps about itself between runs."""

from sqlalchemy import Column, Table, Text, select

from bot.store.schema import Transaction, metadata, put

notes = Table(
    "notes",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)


def recall(db: Transaction, name: str) -> str | None:
    return db.scalars(select(notes.c.value).where(notes.c.name == name)).first()


def note(db: Transaction, name: str, value: str) -> None:
    put(db, notes, {"name": name, "value": value})
