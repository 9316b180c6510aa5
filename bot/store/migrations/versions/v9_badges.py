"""Badges."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, ForeignKey, Integer, Text

revision, down_revision = "9", "8"


def _account() -> Column[int]:
    kind = BigInteger().with_variant(Integer, "sqlite")
    return Column(
        "account", kind, ForeignKey("players.account", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "badges",
        _account(),
        Column("badge", Text, primary_key=True),
        Column("at", Double, nullable=False),
    )
    counts = (Column(name, BigInteger, nullable=False) for name in ("nth", "run", "best_run"))
    op.create_table("badge_searches", _account(), *counts)
