"""The road that every change to a table takes: load it, step it, book it, store it."""

import secrets
from dataclasses import dataclass, replace

from bot.casino import stakes
from bot.casino.caller import Caller
from bot.casino.house import House, house_of
from bot.store import accounts, tables
from bot.store.accounts import Player
from bot.store.schema import Transaction
from bot.store.tables import Room, StoredTable
from engine.fairness import SECRET_BYTES, round_code
from engine.table import Moment, Table


@dataclass(frozen=True, slots=True)
class TableState:
    """All that it takes to show a table."""

    room: Room
    table: Table
    house: House
    players: dict[int, Player]
    balances: tuple[int, ...]
    message: int
    private: bool = False
    """Only one player can see its message."""

    @property
    def key(self) -> int:
        """What tells this table from every other."""
        return self.room.channel


@dataclass(frozen=True, slots=True)
class Change:
    before: Table
    state: TableState

    @property
    def deals(self) -> bool:
        """Whether players have just been dealt cards that they have to act on."""
        return bool(self.state.table.running) and self.before.code != self.state.table.code

    @property
    def calls_the_queue(self) -> bool:
        """Whether a round has just ended with bets waiting for the next."""
        return bool(self.before.running and self.state.table.window)


class Sitting:
    """One table, within one transaction."""

    def __init__(self, db: Transaction, stored: StoredTable, caller: Caller | None = None) -> None:
        self._db, self._stored = db, stored
        self.room = stored.room
        self.message = stored.message
        if caller:
            # If the bot joins or leaves the server in mid-game, the stakes stay in their realm.
            realm = self.room.realm if stored.table.is_live else caller.room.realm
            # A table speaks the language of whoever opened it with a command.
            opens = not (stored.table.is_live or caller.message)
            locale = caller.room.locale if opens else self.room.locale
            self.room = caller.room._replace(realm=realm, locale=locale)
            # Ids grow with time, so a higher one is a copy whose posting was never recorded.
            self.message = max(self.message, caller.message)
        self.house = house_of(db, self.room)
        self.table = stored.table.under(self.house.rules, self.house.move_seconds)
        self.players = accounts.named(db, _accounts(self.table))

    @classmethod
    def of(cls, db: Transaction, caller: Caller) -> "Sitting":
        """Lock the table in the caller's channel, which opens if there is none."""
        if (stored := tables.find(db, caller.room.channel, lock=True)) is None:
            stored = StoredTable(caller.room, Table.open(House().rules, _new_secret()))
            tables.add(db, stored)
        return cls(db, stored, caller)

    @classmethod
    def at(cls, db: Transaction, channel: int, lock: bool = True) -> "Sitting | None":
        stored = tables.find(db, channel, lock)
        return cls(db, stored) if stored else None

    @property
    def state(self) -> TableState:
        balances = self._stored.balances
        return TableState(self.room, self.table, self.house, self.players, balances, self.message)

    def account_of(self, user_id: int) -> int:
        """The account with which a user sits or waits here. Otherwise 0, which is nobody's."""
        found = (each.account for each in self.players.values() if each.user_id == user_id)
        return max(found, key=lambda account: account in self.table.stakes, default=0)

    def commit(self, after: Table, now: float, cause: int | None = None) -> Change:
        """Store `after` with the chips that it moves. `cause` is the interaction, if any."""
        before = self.table
        # No channel in the key: the ledger outlives a player, and a DM's id leads to them.
        key = str(cause or f"{round_code(before.commitment)}.{after.version}")
        balances = stakes.book(self._db, self.room, before, after, key, now)
        moved = self.room != self._stored.room
        self._stored = StoredTable(
            self.room, after, self.message, balances or self._stored.balances
        )
        tables.save(self._db, self._stored, moved)
        self.table = after
        if newcomers := _accounts(after) - self.players.keys():
            self.players = self.players | accounts.named(self._db, newcomers)
        return Change(before, self.state)


def moment(now: float) -> Moment:
    return Moment(now, _new_secret())


def look(db: Transaction, channel: int) -> TableState | None:
    sitting = Sitting.at(db, channel, lock=False)
    return sitting.state if sitting else None


def adopt(db: Transaction, channel: int, message: int) -> tuple[int, TableState] | None:
    """Record a new copy of the table. Return the copy that is now spare, and the state."""
    if (stored := tables.find(db, channel, lock=True)) is None:
        return None
    spare, newest = sorted((stored.message, message))
    stored = replace(stored, message=newest)
    tables.save(db, stored, moved=False)
    return (0 if spare == newest else spare), Sitting(db, stored).state


def _new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def _accounts(table: Table) -> set[int]:
    return {place.player for place in table.places} | {bet.player for bet in table.waiting}
