"""The record of admins' actions, and suspended and hidden members."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Text

revision, down_revision = "6", "5"

_ID = BigInteger().with_variant(Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "admin_log",
        Column("id", _ID, primary_key=True),
        Column("realm", BigInteger, nullable=False),
        Column("at", Double, nullable=False),
        Column("account", _ID, ForeignKey("accounts.id", ondelete="CASCADE")),
        Column("deed", Text, nullable=False),
        Column("subject", Text, nullable=False),
        Column("channel", BigInteger, nullable=False),
        Column("other", BigInteger),
        Column("before", JSON),
        Column("after", JSON),
        Column("to_post", Boolean, nullable=False),
        Index(None, "account"),
        Index(None, "to_post"),
        Index(None, "realm", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "restrictions",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("realm", BigInteger, primary_key=True, autoincrement=False),
        Column("suspended", Boolean, nullable=False),
        Column("hidden", Boolean, nullable=False),
        Index(None, "realm"),
    )
