"""The road that every change to a table takes: load it, step it, book it, store it."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.casino import stakes
from bot.casino.caller import Caller
from bot.casino.house import House, house_for, house_of
from bot.casino.purses import Purse, purse
from bot.renamed import formerly
from bot.store import accounts, sitters, tables
from bot.store.accounts import Player
from bot.store.schema import Transaction
from bot.store.tables import Room, StoredTable
from engine.fairness import SECRET_BYTES, round_code
from engine.players import Bet, Moment, RoundIsOver
from engine.table import Table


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
    id: int | None = None
    purses: Mapping[int, Purse] = field(default_factory=dict)
    """By account, for the seats."""

    @property
    def key(self) -> int:
        """What tells this table from every other."""
        return self.room.channel if self.id is None else self.id


@dataclass(frozen=True, slots=True)
class Change:
    before: Table
    state: TableState
    returned: tuple[Bet, ...] = ()
    """Waiting bets that went back without their players asking."""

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
        self.house = house_for(db, caller) if caller and caller.alone else house_of(db, self.room)
        if not (caller or self.room.guild):  # A DM keeps the rules that its player last brought.
            self.house = replace(self.house, rules=stored.table.rules)
        self.table = self._before = stored.table.under(self.house.rules, self.house.move_seconds)
        self.players = accounts.named(db, _accounts(self.table))
        self.returned: tuple[Bet, ...] = ()

    @classmethod
    def locked(cls, db: Transaction, stored: StoredTable, caller: Caller | None) -> "Sitting":
        """For a step, which first returns the waiting bets that may no longer be dealt."""
        sitting = cls(db, stored, caller)
        if waiting := sitting.table.waiting:
            house, held = sitting.house, accounts.wallets(db, [bet.player for bet in waiting])
            for bet in waiting:
                taken = house.takes(bet.amount, sitting.room) and not house.closed
                if not taken or held[bet.player].behind:
                    sitting.table = sitting.table.leave(bet.player)
                    sitting.returned += (bet,)
        return sitting

    @classmethod
    def of(cls, db: Transaction, caller: Caller) -> "Sitting":
        """Lock the table where the caller last bet in their channel, or else its first."""
        channel = caller.room.channel
        table_id = sitters.find(db, caller.user_id, channel).table_id or channel
        stored = tables.find(db, table_id, lock=True)
        return cls.locked(db, stored or new_table(db, caller), caller)

    @classmethod
    def playing(cls, db: Transaction, caller: Caller, code: str) -> "Sitting":
        """Lock the table that has the round called `code`."""
        if (stored := tables.with_round(db, caller.room.channel, code, lock=True)) is None:
            raise RoundIsOver
        return cls.locked(db, stored, caller)

    @classmethod
    @formerly(channel="table_id")
    def at(cls, db: Transaction, table_id: int, lock: bool = True) -> "Sitting | None":
        if (stored := tables.find(db, table_id, lock)) is None:
            return None
        return cls.locked(db, stored, None) if lock else cls(db, stored)

    @property
    def key(self) -> int:
        return self._stored.key

    @property
    def private(self) -> bool:
        return self._stored.private

    @property
    def state(self) -> TableState:
        table, purses = self.table, self._purses([place.player for place in self.table.places])
        balances = () if table.running else tuple(each.balance for each in purses.values())
        shown = self.room, table, self.house, self.players, balances, self.message
        return TableState(*shown, self.private, self.key, purses)

    def account_of(self, user_id: int) -> int:
        """The account with which a user sits or waits here. Otherwise 0, which is nobody's."""
        found = (each.account for each in self.players.values() if each.user_id == user_id)
        return max(found, key=lambda account: account in self.table.stakes, default=0)

    def commit(self, after: Table, now: float, cause: int | None = None) -> Change:
        """Store `after` with the chips that it moves. `cause` is the interaction, if any."""
        before = self._before
        # No channel in the key: the ledger outlives a player, and a DM's id leads to them.
        key = str(cause or f"{round_code(before.commitment)}.{after.version}")
        stakes.book(self._db, self.room, before, after, key, now)
        moved = self.room != self._stored.room
        self._stored = replace(
            self._stored, room=self.room, table=after, message=self.message, used_at=now
        )
        tables.save(self._db, self._stored, moved)
        self.table = self._before = after
        if newcomers := _accounts(after) - self.players.keys():
            self.players = self.players | accounts.named(self._db, newcomers)
        returned, self.returned = self.returned, ()
        return Change(before, self.state, returned)

    def spendable(self, player: int) -> int:
        """What a player's wallet and loss limit allow them to stake."""
        return self._purses([player])[player].spendable

    def _purses(self, seated: list[int]) -> dict[int, Purse]:
        held = accounts.wallets(self._db, seated) if seated else {}
        realm, now = self.room.realm, self._stored.used_at
        return {each: purse(self._db, realm, self.house, held[each], now) for each in seated}


def moment(now: float) -> Moment:
    return Moment(now, _new_secret())


def new_table(db: Transaction, caller: Caller) -> StoredTable:
    channel = caller.room.channel
    table_id = -caller.id if tables.find(db, channel) else channel
    table = Table.open(House().rules, _new_secret())
    stored = StoredTable(caller.room, table, id=table_id, private=caller.alone, used_at=caller.now)
    tables.add(db, stored)
    return stored


def state_of(db: Transaction, table_id: int) -> TableState | None:
    sitting = Sitting.at(db, table_id, lock=False)
    return sitting.state if sitting else None


@formerly(channel="table_id")
def adopt(
    db: Transaction, table_id: int, message: int, private: bool = False
) -> tuple[int, TableState] | None:
    """Record a new copy of the table. Return the copy that is now spare, and the state."""
    if (stored := tables.find(db, table_id, lock=True)) is None:
        return None
    spare, newest = sorted((stored.message, message))
    if newest == message and stored.room.guild:  # There it is Discord that keeps a message private.
        stored = replace(stored, private=private)
    stored = replace(stored, message=newest)
    tables.save(db, stored, moved=False)
    return (0 if spare == newest else spare), Sitting(db, stored).state


def _new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def _accounts(table: Table) -> set[int]:
    return {place.player for place in table.places} | {bet.player for bet in table.waiting}
