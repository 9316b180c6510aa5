"""Imports of balances, and the rows of their files."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, Double, ForeignKey, Index, Integer, Text

revision, down_revision = "7", "6"

_ID = BigInteger().with_variant(Integer, "sqlite")
_COUNTS = ("members", "before", "after", "missed", "undone_to")


def upgrade() -> None:
    op.create_table(
        "imports",
        Column("id", _ID, primary_key=True),
        Column("realm", BigInteger, nullable=False),
        Column("stage", Text, nullable=False),
        Column("at", Double, nullable=False),
        Column("remarks", JSON, nullable=False),
        Column("digest", Text),
        Column("terms", Text),
        Column("season", Integer),
        Column("admin", BigInteger),
        *(Column(name, BigInteger, nullable=False, server_default="0") for name in _COUNTS),
        Index(None, "realm"),
        Index(None, "stage"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "import_rows",
        Column("realm", BigInteger, primary_key=True, autoincrement=False),
        Column("import_id", _ID, ForeignKey("imports.id"), primary_key=True, autoincrement=False),
        Column("row", Integer, primary_key=True, autoincrement=False),
        Column("user_id", BigInteger),
        Column("name", Text, nullable=False),
        Column("amount", Text, nullable=False),
        Column("skip", Text),
        Index(None, "user_id"),
    )
