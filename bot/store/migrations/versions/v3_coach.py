"""A player's own rules, sets of drills, and the moves that a seat could not pay for."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column

revision, down_revision = "3", "2"


def upgrade() -> None:
    op.add_column("seats", Column("short", JSON, nullable=False, server_default="[]"))
    op.add_column("drills", Column("marks", JSON, nullable=False, server_default="[]"))
    op.create_table(
        "preferences",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("settings", JSON, nullable=False),
    )
