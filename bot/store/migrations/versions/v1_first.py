"""The first schema. It is frozen: a change to a table needs a new revision."""

from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Text,
    UniqueConstraint,
    text,
)

revision = "1"
down_revision = None

_ID = BigInteger().with_variant(Integer, "sqlite")
# The ledger is append only. A line goes only when its whole server is purged.
_GUARDS = {
    "sqlite": (
        """CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger
        BEGIN SELECT RAISE(ABORT, 'the ledger is append only'); END""",
        """CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger
        WHEN EXISTS (SELECT 1 FROM accounts WHERE id = OLD.account
            AND realm NOT IN (SELECT realm FROM departures WHERE purging))
        BEGIN SELECT RAISE(ABORT, 'the ledger is append only'); END""",
    ),
    "postgresql": (
        """CREATE FUNCTION ledger_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF TG_OP = 'UPDATE' OR EXISTS (SELECT 1 FROM accounts WHERE id = OLD.account
                AND realm NOT IN (SELECT realm FROM departures WHERE purging)) THEN
                RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append only';
            END IF;
            RETURN OLD;
        END $$""",
        """CREATE TRIGGER ledger_append_only BEFORE UPDATE OR DELETE ON ledger
        FOR EACH ROW EXECUTE FUNCTION ledger_append_only()""",
    ),
}


def upgrade() -> None:
    _chips()
    _games()
    _progress()
    _settings()
    for statement in _GUARDS[op.get_bind().dialect.name]:
        op.execute(statement)


def _chips() -> None:
    op.create_table(
        "accounts",
        _serial(),
        *_required(realm=BigInteger, balance=BigInteger, in_play=BigInteger),
        *_optional(last_bet=BigInteger),
        Column("season", Integer, nullable=False, server_default="1"),
        CheckConstraint("balance >= 0", name="balance"),
        CheckConstraint("in_play >= 0", name="in_play"),
        Index(None, "realm"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "players",
        _owner("account", "accounts.id", key=True),
        *_required(user_id=BigInteger, realm=BigInteger, name=Text),
        UniqueConstraint("user_id", "realm"),
    )
    op.create_table(
        "ledger",
        _serial(),
        *_required(key=Text),
        _owner("account", "accounts.id"),
        *_required(kind=Text, at=Double, wallet=BigInteger, in_play=BigInteger, house=BigInteger),
        *_optional(other=BigInteger),
        CheckConstraint("wallet + in_play + house = 0", name="balanced"),
        Index(None, "account", "key", unique=True),
        Index(None, "account", "at", "id"),
    )
    op.create_table(
        "dailies",
        _owner("account", "accounts.id", key=True),
        *_required(day=Integer, streak=Integer),
    )
    op.create_table(
        "seasons",
        *_key(realm=BigInteger, number=Integer),
        *_required(started_at=Double, starting_chips=BigInteger),
    )
    op.create_table(
        "remnants",
        *_key(user_id=BigInteger, realm=BigInteger),
        *_required(deleted_at=Double, season=Integer, balance=BigInteger),
        *_optional(daily_day=Integer),
        *_required(lost=BigInteger),
        Index(None, "realm"),
    )


def _games() -> None:
    op.create_table(
        "tables",
        *_key(channel=BigInteger),
        *_required(parent=BigInteger, guild=BigInteger, realm=BigInteger),
        *_required(locale=Text, can_attach=Boolean, message=BigInteger),
        *_optional(deadline=Double),
        *_required(state=Text, balances=JSON),
        Index(None, "realm"),
        Index(None, "deadline"),
    )
    op.create_table(
        "rounds",
        _serial(),
        *_required(realm=BigInteger, code=Text, channel=BigInteger, at=Double, record=Text),
        Index(None, "realm", "code", unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seats",
        _owner("round", "rounds.id", key=True),
        *_key(seat=Integer),
        _owner("account", "accounts.id"),
        *_required(bet=BigInteger, net=BigInteger, hinted=JSON, timed_out=JSON),
        Index(None, "account", "round"),
    )


def _progress() -> None:
    unreviewed = text("reviewed_to < last_round")
    op.create_table(
        "standings",
        _owner("account", "players.account", key=True),
        *_key(season=Integer),
        *_required(realm=BigInteger, chips=BigInteger),
        *_optional(profit=BigInteger, skill=Double),
        *_counts("rounds", "wins", "pushes", "naturals", "streak", "best_streak", "worst_streak"),
        *_counts("last_round", "reviewed_to", "decisions", "right_decisions"),
        Column("bets_lost", Double, nullable=False, server_default="0"),
        Index(None, "realm", "season", "chips", "account"),
        Index(None, "realm", "season", "profit", "account"),
        Index(None, "realm", "season", "skill", "account"),
        Index(None, "reviewed_to", sqlite_where=unreviewed, postgresql_where=unreviewed),
    )
    op.create_table(
        "reviews",
        _owner("account", "players.account", key=True),
        *_key(nth=BigInteger),
        _owner("round", "rounds.id"),
        *_required(decisions=JSON, won=BigInteger),
        *_required(to_edge=Double, to_mistakes=Double, to_clock=Double),
        Index(None, "round"),
    )
    op.create_table(
        "habits",
        _owner("account", "players.account", key=True),
        *_key(situation=Text, move=Text, best=Text),
        *_required(times=BigInteger, cost=Double),
    )
    op.create_table(
        "drills",
        _owner("account", "players.account", key=True),
        *_required(question=JSON, number=Integer, streak=Integer, best_streak=Integer),
        *_required(owed=JSON, known=JSON),
        *_optional(last=JSON),
        *_required(answered_at=Double),
    )


def _settings() -> None:
    op.create_table(
        "houses", *_key(realm=BigInteger, channel=BigInteger), *_required(settings=JSON)
    )
    op.create_table(
        "limits",
        *_key(user_id=BigInteger),
        *_optional(loss=BigInteger, next_loss=BigInteger, loosens_at=Double, break_until=Double),
    )
    op.create_table("seeds", *_key(user_id=BigInteger), *_required(text=Text))
    op.create_table(
        "departures", *_key(realm=BigInteger), *_required(left_at=Double, purging=Boolean)
    )
    op.create_table("notes", *_key(name=Text), *_required(value=Text))


def _serial() -> Column[int]:
    return Column("id", _ID, primary_key=True)


def _owner(name: str, target: str, key: bool = False) -> Column[int]:
    """A reference to a row that takes this one with it when it goes."""
    owner = ForeignKey(target, ondelete="CASCADE")
    return Column(name, _ID, owner, primary_key=key, nullable=False)


def _key(**types: Any) -> list[Column[Any]]:
    return [Column(*each, primary_key=True, autoincrement=False) for each in types.items()]


def _required(**types: Any) -> list[Column[Any]]:
    return [Column(*each, nullable=False) for each in types.items()]


def _optional(**types: Any) -> list[Column[Any]]:
    return [Column(*each) for each in types.items()]


def _counts(*names: str) -> list[Column[int]]:
    return [Column(name, BigInteger, nullable=False, server_default="0") for name in names]
