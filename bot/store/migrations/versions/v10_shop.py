"""The shop: what players own and use, the roles on sale, and the champion's role."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text

revision, down_revision = "10", "9"


def _key(name: str) -> Column[int]:
    return Column(name, BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    for name in ("back", "felt", "title"):
        op.add_column("players", Column(name, Text, nullable=False, server_default=""))
    account = BigInteger().with_variant(Integer, "sqlite")
    op.create_table(
        "purchases",
        Column(
            "account", account, ForeignKey("players.account", ondelete="CASCADE"), primary_key=True
        ),
        Column("item", Text, primary_key=True),
        Column("price", BigInteger, nullable=False),
        Column("at", Double, nullable=False),
        Column("cause", Text, nullable=False),
        Column("season", Integer, nullable=False),
        Column("pending", Boolean, nullable=False, index=True),
    )
    op.create_table(
        "role_prices", _key("realm"), _key("role"), Column("price", BigInteger, nullable=False)
    )
    op.create_table(
        "champion_roles",
        _key("realm"),
        Column("role", BigInteger, nullable=False),
        Column("season", Integer, nullable=False),
    )
    op.create_table(
        "champions",
        _key("user_id"),
        _key("realm"),
        _key("role"),
        Column("step", Text, nullable=False),
    )
