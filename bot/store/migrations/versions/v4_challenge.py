"""The daily challenge: each day's hands, each player's latest try, and scores by server."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer

revision, down_revision = "4", "3"


def upgrade() -> None:
    op.create_table(
        "challenge_days",
        Column("day", Integer, primary_key=True, autoincrement=False),
        Column("rules", JSON, nullable=False),
        Column("hands", JSON, nullable=False),
    )
    op.create_table(
        "challenge_tries",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("day", Integer, nullable=False),
        Column("moves", JSON, nullable=False),
        Column("answered_at", Double, nullable=False),
        Column("shared", Boolean, nullable=False),
        Column("streak", Integer, nullable=False),
        Column("best_streak", Integer, nullable=False),
        Column("finished_day", Integer),
    )
    account = ForeignKey("accounts.id", ondelete="CASCADE")
    op.create_table(
        "challenge_scores",
        Column("account", BigInteger().with_variant(Integer, "sqlite"), account, primary_key=True),
        Column("day", Integer, primary_key=True, autoincrement=False),
        Column("realm", BigInteger, nullable=False),
        Column("correct", Integer, nullable=False),
        Column("near", Integer, nullable=False),
        Index(None, "realm", "day", "correct", "near"),
    )
