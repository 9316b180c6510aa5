"""Each player's running totals for a season, so that nothing has to add up their history.

A row hangs on `players`, not on the account: forgetting a player takes them off every board.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    bindparam,
    case,
    func,
    select,
)

from bot.store.accounts import accounts, players
from bot.store.prepared import Prepared
from bot.store.schema import INSERTS, Insert, Transaction, metadata
from engine.payout import SeatResult, Verdict

DECISIONS_TO_RANK = 50


def _count(name: str) -> Column[int]:
    return Column(name, BigInteger, nullable=False, server_default="0")


standings = Table(
    "standings",
    metadata,
    Column("account", ForeignKey(players.c.account, ondelete="CASCADE"), primary_key=True),
    Column("season", Integer, primary_key=True, autoincrement=False),
    Column("realm", BigInteger, nullable=False),
    # The three boards. More is better, and null is not ranked yet.
    Column("chips", BigInteger, nullable=False),
    Column("profit", BigInteger),
    Column("skill", Double),
    # `pushes` counts every round that broke even.
    *map(_count, ("rounds", "wins", "pushes", "naturals")),
    # Rounds won in a row, or below zero lost in a row. Breaking even leaves it as it is.
    *map(_count, ("streak", "best_streak", "worst_streak")),
    # The player's rounds after `reviewed_to`, up to `last_round`, are waiting for their review.
    *map(_count, ("last_round", "reviewed_to")),
    # The player's own unhinted decisions, the right ones, and what the others cost in bets.
    *map(_count, ("decisions", "right_decisions")),
    Column("bets_lost", Double, nullable=False, server_default="0"),
    Index(None, "realm", "season", "chips", "account"),
    Index(None, "realm", "season", "profit", "account"),
    Index(None, "realm", "season", "skill", "account"),
)
_c = standings.c
UNREVIEWED = _c.reviewed_to < _c.last_round
Index(None, _c.reviewed_to, sqlite_where=UNREVIEWED, postgresql_where=UNREVIEWED)


class Career(NamedTuple):
    """All of a player's seasons together."""

    rounds: int
    wins: int
    pushes: int
    naturals: int
    decisions: int
    right_decisions: int
    bets_lost: float
    profit: int
    streak: int
    best_streak: int
    worst_streak: int
    unreviewed: bool


def _copy_chips(insert: Insert) -> Insert:
    held = accounts.c.balance + accounts.c.in_play
    wallet = select(accounts.c.id, accounts.c.season, accounts.c.realm, held).join(players)
    return insert.from_select(
        ["account", "season", "realm", "chips"], wallet.where(accounts.c.id == bindparam("who"))
    ).on_conflict_do_update(
        index_elements=standings.primary_key, set_={"chips": insert.excluded.chips}
    )


def _streak() -> ColumnElement[Any]:
    won, lost = _WON > 0, _LOST > 0
    return case(
        (won & (_c.streak > 0), _c.streak + 1),
        (won, 1),
        (lost & (_c.streak < 0), _c.streak - 1),
        (lost, -1),
        else_=_c.streak,
    )


_COUNT_CHIPS = {dialect: _copy_chips(insert(standings)) for dialect, insert in INSERTS.items()}
_NET = bindparam("net", type_=BigInteger)
_WON, _LOST = bindparam("won", type_=BigInteger), bindparam("lost", type_=BigInteger)
_ROUND = bindparam("round", type_=BigInteger)
_STREAK = _streak()
_SEASON = select(accounts.c.season).where(accounts.c.id == bindparam("who")).scalar_subquery()
_COUNT_ROUND = Prepared(
    standings.update()
    .where(_c.account == bindparam("who"), _c.season == _SEASON)
    .values(
        chips=_c.chips + _NET,
        profit=func.coalesce(_c.profit, 0) + _NET,
        rounds=_c.rounds + 1,
        wins=_c.wins + _WON,
        pushes=_c.pushes + bindparam("even"),
        naturals=_c.naturals + bindparam("natural"),
        streak=_STREAK,
        best_streak=case((_c.best_streak < _STREAK, _STREAK), else_=_c.best_streak),
        worst_streak=case((_c.worst_streak > _STREAK, _STREAK), else_=_c.worst_streak),
        last_round=_ROUND,
        reviewed_to=case((UNREVIEWED, _c.reviewed_to), else_=_ROUND - 1),
    )
)
_DECISIONS, _BETS_LOST = _c.decisions + bindparam("made"), _c.bets_lost + bindparam("lost")
_COUNT_DECISIONS = Prepared(
    standings.update()
    .where(_c.account == bindparam("who"), _c.season == bindparam("in_season"))
    .values(
        decisions=_DECISIONS,
        right_decisions=_c.right_decisions + bindparam("right"),
        bets_lost=_BETS_LOST,
        skill=case((_DECISIONS >= DECISIONS_TO_RANK, -_BETS_LOST / _DECISIONS)),
    )
)
_PLAYED = select(standings).where(_c.account == bindparam("who"), _c.rounds > 0).order_by(_c.season)


def count_chips(db: Transaction, account: int) -> None:
    """Follow a wallet that changed away from the table. This also enters it in its season."""
    db.execute(_COUNT_CHIPS[db.dialect.name], {"who": account})


def count_round(db: Transaction, number: int, staked: Mapping[int, SeatResult]) -> None:
    """Count round `number` for each account that had a stake in it. Their wallets are locked."""
    # Whoever writes several rows takes them in the order of their accounts: no deadlock.
    for account, result in sorted(staked.items()):
        verdict = result.verdict
        tally = {
            "who": account,
            "round": number,
            "net": result.net,
            "won": int(verdict is Verdict.WON),
            "even": int(verdict is Verdict.EVEN),
            "lost": int(verdict is Verdict.LOST),
            "natural": int(result.has_natural),
        }
        _COUNT_ROUND.rows(db, tally)


def count_decisions(db: Transaction, account: int, season: int, costs: Sequence[float]) -> None:
    """Count unhinted decisions, each by what it cost in bets."""
    tally = {"made": len(costs), "right": costs.count(0), "lost": sum(costs)}
    _COUNT_DECISIONS.rows(db, {"who": account, "in_season": season, **tally})


def career(db: Transaction, account: int) -> Career:
    seasons = db.execute(_PLAYED, {"who": account}).all()
    return Career(
        rounds=sum(each.rounds for each in seasons),
        wins=sum(each.wins for each in seasons),
        pushes=sum(each.pushes for each in seasons),
        naturals=sum(each.naturals for each in seasons),
        decisions=sum(each.decisions for each in seasons),
        right_decisions=sum(each.right_decisions for each in seasons),
        bets_lost=sum(each.bets_lost for each in seasons),
        profit=sum(each.profit for each in seasons),
        streak=seasons[-1].streak if seasons else 0,
        best_streak=max((each.best_streak for each in seasons), default=0),
        worst_streak=min((each.worst_streak for each in seasons), default=0),
        unreviewed=any(each.reviewed_to < each.last_round for each in seasons),
    )
