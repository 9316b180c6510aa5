"""Everything that is kept about one player, across all tables: to find, to copy and to erase."""

from collections.abc import Collection
from enum import Enum, auto
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Table, exists, select, union

from bot.store.accounts import accounts, players
from bot.store.closed_wallets import closed_wallets
from bot.store.dailies import dailies
from bot.store.drills import drills
from bot.store.habits import habits
from bot.store.ledger import ledger
from bot.store.limits import limits
from bot.store.realms import PERSONAL
from bot.store.reviews import reviews
from bot.store.rounds import rounds, seats
from bot.store.schema import Transaction
from bot.store.seeds import seeds
from bot.store.sitters import sitters
from bot.store.standings import standings
from bot.store.tables import tables

_BATCH = 500

Rows = list[dict[str, Any]]


class Fate(Enum):
    """What deleting a player's data does to their rows in a table."""

    ERASED = auto()
    UNLINKED = auto()
    """They stay under an account number that leads to nobody."""
    KEPT = auto()
    """They stay under the player's id for a time, which docs/privacy.md gives."""


FATES = {
    players: Fate.ERASED,
    seeds: Fate.ERASED,
    sitters: Fate.ERASED,
    dailies: Fate.ERASED,
    standings: Fate.ERASED,
    habits: Fate.ERASED,
    drills: Fate.ERASED,
    reviews: Fate.ERASED,
    limits: Fate.KEPT,
    closed_wallets: Fate.KEPT,
    accounts: Fate.UNLINKED,
    ledger: Fate.UNLINKED,
    seats: Fate.UNLINKED,
}


class Holding(NamedTuple):
    account: int
    realm: int
    season: int


def holdings(db: Transaction, user_id: int) -> list[Holding]:
    query = select(*accounts.c["id", "realm", "season"]).join(players)
    return [Holding(*row) for row in db.execute(query.where(players.c.user_id == user_id))]


def tables_naming(db: Transaction, held: Collection[Holding], live: bool = True) -> list[int]:
    """The tables that may have these accounts at them. Only loading one tells for sure."""
    users = select(players.c.user_id).where(players.c.account.in_([each.account for each in held]))
    theirs = sitters.c.user_id.in_(users)
    ids = union(select(sitters.c.table_id).where(theirs), select(sitters.c.own_id).where(theirs))
    clock = tables.c.deadline.is_not(None) if live else tables.c.deadline.is_(None)
    return sorted(db.scalars(select(tables.c.id).where(clock, tables.c.id.in_(ids))))


def rows(db: Transaction, user_id: int) -> dict[str, Rows]:
    """The player's rows in each table. A seat comes with its round's whole record."""
    numbers = [each.account for each in holdings(db, user_id)]
    found = {}
    for table in FATES:
        query: Select[Any] = select(table).where(_theirs(table, user_id, numbers))
        if table is seats:
            query = query.join(rounds).add_columns(*rounds.c["code", "channel", "at", "record"])
        query = query.order_by(*table.primary_key).execution_options(yield_per=_BATCH)
        found[table.name] = [dict(row) for row in db.execute(query).mappings()]
    return found


def erase(db: Transaction, user_id: int, held: Collection[Holding]) -> None:
    numbers = [each.account for each in held]
    for table, fate in FATES.items():
        if fate is Fate.ERASED:
            db.execute(table.delete().where(_theirs(table, user_id, numbers)))
    db.execute(accounts.update().where(accounts.c.id.in_(numbers)).values(last_bet=None))
    # The id of a DM's channel leads to the player as surely as their own.
    personal = [each.account for each in held if each.realm == PERSONAL]
    played = select(seats.c.round).where(seats.c.account.in_(personal)).correlate(None)
    shared = exists().where(seats.c.round == rounds.c.id, seats.c.account.not_in(personal))
    db.execute(rounds.update().where(rounds.c.id.in_(played), ~shared).values(channel=0))


def _theirs(table: Table, user_id: int, numbers: Collection[int]) -> ColumnElement[bool]:
    if table is accounts:
        return accounts.c.id.in_(numbers)
    return table.c.account.in_(numbers) if "account" in table.c else table.c.user_id == user_id
