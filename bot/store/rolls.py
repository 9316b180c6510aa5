"""A server's wallets, many at a time."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import BindParameter, and_, bindparam, select

from bot.store.accounts import accounts, players
from bot.store.closed_wallets import KEPT_DAYS, closed_wallets
from bot.store.ledger import Reason, ledger, line_key
from bot.store.schema import DAY, Transaction


class Holder(NamedTuple):
    account: int
    user_id: int
    name: str
    balance: int
    in_play: int
    season: int


_a = accounts.c
_HOLDERS = select(_a.id, *players.c["user_id", "name"], *_a["balance", "in_play", "season"])
_HOLDERS = _HOLDERS.join_from(players, accounts)
_SOME: BindParameter[list[int]] = bindparam("some", expanding=True)
_OF_USERS = _HOLDERS.where(players.c.realm == bindparam("realm"), players.c.user_id.in_(_SOME))
_OF_ACCOUNTS = _HOLDERS.where(_a.id.in_(_SOME))
_CLOSED = select(closed_wallets.c.user_id).where(
    closed_wallets.c.user_id.in_(_SOME), closed_wallets.c.deleted_at > bindparam("since")
)
_LOCK = select(_a.id).where(_a.id.in_(_SOME)).order_by(_a.id).with_for_update(key_share=True)
_PAGE = select(_a.id).where(_a.realm == bindparam("realm"), _a.id > bindparam("after"))
_PAGE = _PAGE.order_by(_a.id).limit(bindparam("most"))
_MOVED = select(ledger.c.account, ledger.c.wallet).where(
    and_(ledger.c.account.in_(_SOME), ledger.c.key == bindparam("line"))
)


def of_users(db: Transaction, realm: int, users: Collection[int]) -> dict[int, Holder]:
    found = db.execute(_OF_USERS, {"realm": realm, "some": list(users)})
    return {row.user_id: Holder(*row) for row in found}


def of_accounts(db: Transaction, numbers: Collection[int]) -> list[Holder]:
    """A player who was forgotten is left out."""
    return sorted(Holder(*row) for row in db.execute(_OF_ACCOUNTS, {"some": list(numbers)}))


def page(db: Transaction, realm: int, after: int, most: int) -> list[int]:
    return list(db.scalars(_PAGE, {"realm": realm, "after": after, "most": most}))


def lock(db: Transaction, numbers: Collection[int]) -> list[Holder]:
    """Hold wallets in the same order as `accounts.lock`, and read them as they then are."""
    db.execute(_LOCK, {"some": list(numbers)}).close()
    return of_accounts(db, numbers)


def deleted(db: Transaction, users: Collection[int], now: float) -> set[int]:
    """Those who are known to have deleted their data, in whichever server they played."""
    return set(db.scalars(_CLOSED, {"some": list(users), "since": now - KEPT_DAYS * DAY}))


def moved(db: Transaction, numbers: Collection[int], kind: Reason, cause: str) -> dict[int, int]:
    """What one cause did to each of these wallets that it reached."""
    found = db.execute(_MOVED, {"some": list(numbers), "line": line_key(kind, cause)})
    return {row.account: row.wallet for row in found}


def create(db: Transaction, realm: int, season: int, names: Mapping[int, str]) -> list[Holder]:
    """Open an empty account for each of these users."""
    if not names:
        return []
    empty = [{"realm": realm, "balance": 0, "in_play": 0, "season": season}] * len(names)
    numbers = sorted(db.scalars(accounts.insert().returning(_a.id), empty))
    new = [Holder(n, *who, 0, 0, season) for n, who in zip(numbers, names.items(), strict=True)]
    owners = [{"account": h.account, "user_id": h.user_id, "name": h.name} for h in new]
    db.execute(players.insert(), [each | {"realm": realm} for each in owners])
    return new
