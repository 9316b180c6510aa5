"""Wallets under opaque numbers, and the one table that says whose they are."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    exists,
    select,
)

from bot.store import seasons
from bot.store.limits import limits
from bot.store.schema import Serial, Transaction, metadata

accounts = Table(
    "accounts",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("realm", BigInteger, nullable=False, index=True),
    Column("balance", BigInteger, nullable=False),
    Column("in_play", BigInteger, nullable=False),
    Column("last_bet", BigInteger),
    Column("season", Integer, nullable=False, server_default=str(seasons.FIRST)),
    CheckConstraint("balance >= 0", name="balance"),
    CheckConstraint("in_play >= 0", name="in_play"),
    sqlite_autoincrement=True,
)
players = Table(
    "players",
    metadata,
    Column("account", ForeignKey(accounts.c.id, ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("realm", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    UniqueConstraint("user_id", "realm"),
)


class Wallet(NamedTuple):
    account: int
    balance: int
    in_play: int
    last_bet: int | None
    behind: bool = False
    """Its chips are still those of a season that has ended."""
    limited: bool = False
    """Its player may have a loss limit. Other stakes need no further look."""


class Player(NamedTuple):
    account: int
    user_id: int
    name: str


_BEHIND = exists().where(
    seasons.seasons.c.realm == accounts.c.realm, seasons.seasons.c.number > accounts.c.season
)
_OWNER = players.alias("owner")
_LIMITED = exists().where(_OWNER.c.account == accounts.c.id, limits.c.user_id == _OWNER.c.user_id)
_WALLET = select(
    accounts.c.id,
    accounts.c.balance,
    accounts.c.in_play,
    accounts.c.last_bet,
    _BEHIND.label("behind"),
    _LIMITED.label("limited"),
)
_FIND = (
    _WALLET.add_columns(players.c.name)
    .join_from(accounts, players)
    .where(players.c.user_id == bindparam("user_id"), players.c.realm == bindparam("realm"))
)
_LOCK = _WALLET.where(accounts.c.id == bindparam("account")).with_for_update(key_share=True)
_SOME = _WALLET.where(accounts.c.id.in_(bindparam("accounts", expanding=True)))
_NAMED = select(players.c.account, players.c.user_id, players.c.name).where(
    players.c.account.in_(bindparam("accounts", expanding=True))
)
_UPDATE = accounts.update().where(accounts.c.id == bindparam("account"))


def find(db: Transaction, realm: int, user_id: int, name: str | None = None) -> Wallet | None:
    """The player's wallet. Given a `name`, keep the stored one up to date."""
    if (row := db.execute(_FIND, {"realm": realm, "user_id": user_id}).first()) is None:
        return None
    if name is not None and row.name != name:
        db.execute(players.update().where(players.c.account == row.id).values(name=name))
    return Wallet(row.id, row.balance, row.in_play, row.last_bet, row.behind, row.limited)


def create(db: Transaction, realm: int, user_id: int, name: str) -> int:
    """Open an empty account, and return its number."""
    new = {"realm": realm, "balance": 0, "in_play": 0, "season": seasons.current(db, realm).number}
    account: int = db.execute(accounts.insert().returning(accounts.c.id), new).scalar_one()
    db.execute(players.insert().values(account=account, user_id=user_id, realm=realm, name=name))
    return account


def lock(db: Transaction, numbers: Collection[int]) -> dict[int, Wallet]:
    """Hold wallets until the commit. One order for everyone rules out deadlock."""
    return {n: Wallet(*db.execute(_LOCK, {"account": n}).one()) for n in sorted(numbers)}


def wallets(db: Transaction, numbers: Collection[int]) -> dict[int, Wallet]:
    """Wallets as they are, without holding them."""
    return {row.id: Wallet(*row) for row in db.execute(_SOME, {"accounts": list(numbers)})}


def named(db: Transaction, numbers: Collection[int]) -> dict[int, Player]:
    """Whose accounts these are. A player who was forgotten is left out."""
    return {row.account: Player(*row) for row in db.execute(_NAMED, {"accounts": list(numbers)})}


def enter_season(db: Transaction, account: int, season: int) -> None:
    """The last bet goes too: no button may offer last season's sums."""
    db.execute(_UPDATE, {"account": account, "season": season, "last_bet": None})


def remember_bet(db: Transaction, account: int, amount: int) -> None:
    db.execute(_UPDATE, {"account": account, "last_bet": amount})
