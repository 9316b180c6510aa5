"""A channel holds many tables. Its one table so far keeps the channel's id, and its players."""

import json
import time

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Connection, Double, Index, Table, Text, text

revision, down_revision = "2", "1"

_KEPT = "channel, parent, guild, realm, locale, can_attach, message, deadline, state"
_SEATS, _BATCH = 7, 1000


def upgrade() -> None:
    op.execute(f"CREATE TABLE tables_1 AS SELECT {_KEPT} FROM tables")
    op.drop_table("tables")
    numbers = ("channel", "parent", "guild", "realm")
    tables = op.create_table(
        "tables",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        *(Column(name, BigInteger, nullable=False) for name in numbers),
        Column("locale", Text, nullable=False),
        Column("can_attach", Boolean, nullable=False),
        Column("message", BigInteger, nullable=False),
        Column("deadline", Double),
        Column("state", Text, nullable=False),
        Column("private", Boolean, nullable=False),
        Column("used_at", Double, nullable=False),
        Column("code", Text),
        Column("has_room", Boolean, nullable=False),
        *(Index(None, name) for name in ("channel", "parent", "realm", "deadline", "code")),
    )
    sitters = op.create_table(
        "sitters",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("channel", BigInteger, primary_key=True, autoincrement=False),
        *(Column(name, BigInteger, nullable=False) for name in ("realm", "table_id", "own_id")),
        *(Index(None, name) for name in ("realm", "table_id")),
    )
    _carry_over(op.get_bind(), tables, sitters)
    op.drop_table("tables_1")


def _carry_over(db: Connection, tables: Table, sitters: Table) -> None:
    op.execute("CREATE INDEX tables_1_channel ON tables_1 (channel)")
    page = text(f"SELECT * FROM tables_1 WHERE channel > :after ORDER BY channel LIMIT {_BATCH}")
    owner = text("SELECT user_id FROM players WHERE account = :account")
    after, now = -1, time.time()
    while rows := db.execute(page, {"after": after}).mappings().all():
        for row in rows:
            state, after = json.loads(row["state"]), row["channel"]
            found = {
                "id": after,
                "can_attach": bool(row["can_attach"]),
                "private": False,
                "used_at": max(now, state["ended_at"]),
                "code": state["round"] and state["round"]["commitment"][:16],
                "has_room": bool(state["window"]) and len(state["waiting"]) < _SEATS,
            }
            db.execute(tables.insert(), dict(row) | found)
            accounts = {each[0] for each in (*state["places"], *state["waiting"])}
            place = {"channel": after, "realm": row["realm"], "table_id": after, "own_id": after}
            for user_id in {db.scalar(owner, {"account": each}) for each in accounts} - {None}:
                db.execute(sitters.insert(), place | {"user_id": user_id})
