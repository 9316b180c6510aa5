"""When each player last played, their week's profit, and what a deleted wallet hands on."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Double, Integer, text

revision, down_revision = "8", "7"

# Weeks began on Monday in UTC, and week 0 three days before 1970. A ledger line `season:N` starts a
# wallet's season N, and `ledger.house` is what the player lost.
_MONDAY = "standings.week_number * CAST(604800 AS BIGINT) - 259200"
_WEEK = f"""
    UPDATE standings SET week = (
        SELECT coalesce(-sum(house), 0) FROM ledger
        WHERE account = standings.account AND kind = 'settlement'
          AND at >= {_MONDAY} AND at <= standings.played_at
          AND id > coalesce((
              SELECT id FROM ledger WHERE account = standings.account
                AND "key" = 'season:' || CAST(standings.season AS TEXT)
          ), 0)
    ) WHERE played_at IS NOT NULL
"""


def upgrade() -> None:
    for score in ("chips", "profit", "skill"):
        op.drop_index(f"ix_standings_realm_season_{score}_account", "standings")
    for column in (
        Column("played_at", Double),
        Column("checked_at", Double),
        Column("week", BigInteger),
        *_week_and_skill(),
        _zero("carried", BigInteger),
    ):
        op.add_column("standings", column)
    for column in (_zero("profit", BigInteger), _zero("week", BigInteger), *_week_and_skill()):
        op.add_column("remnants", column)
    _fill()
    played = text("played_at IS NOT NULL")
    for scores in (["chips"], ["profit"], ["skill"], ["week_number", "week"]):
        key = ["realm", "season", *scores, "account", "played_at"]
        op.create_index(None, "standings", key, sqlite_where=played, postgresql_where=played)


def _fill() -> None:
    op.execute(
        "UPDATE standings SET graded = decisions, given_up = bets_lost, "
        "played_at = (SELECT at FROM rounds WHERE id = standings.last_round) WHERE rounds > 0"
    )
    # PostgreSQL's cast rounds, and SQLite's cuts off. Not every SQLite has `floor`.
    seconds = "floor(played_at)" if op.get_bind().dialect.name == "postgresql" else "played_at"
    op.execute(
        f"UPDATE standings SET week_number = (CAST({seconds} AS BIGINT) + 259200) / 604800 "
        "WHERE played_at IS NOT NULL"
    )
    op.execute(_WEEK)


def _week_and_skill() -> list[Column[Any]]:
    return [Column("week_number", Integer), _zero("graded", BigInteger), _zero("given_up", Double)]


def _zero(name: str, kind: type[BigInteger | Double[float]]) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default="0")
