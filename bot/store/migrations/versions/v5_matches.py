"""Duels and tournaments."""

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Text,
    UniqueConstraint,
)

revision, down_revision = "5", "4"

_ID = BigInteger().with_variant(Integer, "sqlite")


def _required(kind: type, *names: str) -> list[Column[object]]:
    return [Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "matches",
        Column("id", _ID, primary_key=True),
        *_required(BigInteger, "channel", "parent", "guild", "realm"),
        *_required(Text, "locale"),
        *_required(Boolean, "can_attach"),
        *_required(Integer, "hands"),
        *_required(BigInteger, "fee", "prize"),
        *_required(Integer, "secret_hands"),
        *_required(JSON, "rules"),
        *_required(Boolean, "is_duel"),
        *_required(Integer, "season"),
        *_required(BigInteger, "organiser"),
        *_required(Double, "starts_at", "ends_at"),
        Column("repeats_for", Double),
        *_required(BigInteger, "message"),
        Column("ending", Text),
        Column("deadline", Double),
        *_required(Boolean, "stale"),
        *(Index(None, name) for name in ("channel", "realm", "deadline", "stale")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entries",
        Column("match_id", _ID, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        Column("account", _ID, ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
        *_required(BigInteger, "stack_account", "table_id", "chips"),
        *_required(Integer, "hands", "played"),
        *_required(BigInteger, "shown"),
        Column("place", Integer),
        *_required(BigInteger, "prize"),
        UniqueConstraint("stack_account"),
        *(Index(None, name) for name in ("account", "table_id")),
    )
    op.create_table(
        "offers",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        *_required(BigInteger, "user_id", "challenger", "realm", "guild", "channel"),
        *_required(Text, "language"),
        *_required(BigInteger, "stake"),
        *_required(Double, "at"),
        *_required(BigInteger, "message"),
        *_required(Text, "state"),
        *(Index(None, name) for name in ("user_id", "challenger", "at")),
    )
