"""Keep the clock from standing a hand that was never shown.

A deal that Discord refuses in every way is noted in the table, and tried again until it shows or
its clock voids it. A deal that shows at once costs no transaction here.
"""

import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.casino import sitting
from bot.casino.sitting import Change
from bot.commands.ask import now
from bot.features.table.actions import visibility
from bot.features.table.message.copies import Copies
from bot.features.table.message.redraws import Redraws
from bot.store.db.database import Database, StoreDown

log = logging.getLogger(__name__)

_LATE = 5
"""A deal that took this many seconds to show restarts its clocks."""
_FIRST_PAUSE, _LONGEST_PAUSE = 2, 30
# Each try can collect refusals, and Discord bans an address at 10,000 in ten minutes.
_TRIES_A_TICK = 3


def may_be_unseen(change: Change) -> bool:
    table = change.state.table
    return change.deals or bool(table.running and table.unseen)


def is_unseen(change: Change, copies: Copies) -> bool:
    """Until a player acts, each seat's `acted_version` is that of the deal."""
    places = change.state.table.places
    return may_be_unseen(change) and copies.seen < min(place.acted_version for place in places)


class UnseenDeals:
    def __init__(self, database: Database, redraws: Redraws) -> None:
        self._database, self._redraws = database, redraws
        self._on_the_way: Counter[int] = Counter()
        self._retries: dict[int, tuple[float, float]] = {}
        """By table: when to try again, and the pause that led there."""

    def is_on_the_way(self, key: int) -> bool:
        """Whether it is too early to say if the table's deal will show."""
        return key in self._on_the_way or self._redraws.holds_a_deal(key)

    @asynccontextmanager
    async def watch(self, change: Change, copies: Copies, had_message: bool) -> AsyncIterator[None]:
        """Surround an attempt to show `change`, whatever makes it fail."""
        if not may_be_unseen(change):
            yield
            return
        key, started = change.state.key, now()
        self._on_the_way[key] += 1
        try:
            yield
        finally:
            try:
                await self._note(change, copies, had_message, late=now() > started + _LATE)
            except StoreDown as error:  # No clock runs out during an outage.
                log.warning("Could not note whether table %s shows: %s", key, error)
            finally:
                self._on_the_way -= Counter([key])

    async def retry(self) -> None:
        due = sorted((at, key) for key, (at, _) in self._retries.items() if at <= now())
        for _, key in due[:_TRIES_A_TICK]:
            state = await self._database.read(sitting.look, key)
            if not (state and state.table.running and state.table.unseen):
                self._retries.pop(key, None)
            elif not self.is_on_the_way(key):
                self._redraws.add(Change(state.table, state))

    async def _note(self, change: Change, copies: Copies, had_message: bool, late: bool) -> None:
        key, table = change.state.key, change.state.table
        code, noted = str(table.code), table.unseen
        if is_unseen(change, copies):
            _, pause = self._retries.get(key, (0, 0)) if noted else (0, 0)
            pause = min(max(2 * pause, _FIRST_PAUSE), _LONGEST_PAUSE)
            self._retries[key] = now() + pause, pause
            if not noted:
                log.warning("Discord refused every way to show a deal at table %s", key)
                await self._database.write(visibility.never_shown, key, code, now(), had_message)
                noted = True
        # Asked again, as another answer can have shown the cards during that write.
        if (noted or late) and not is_unseen(change, copies):
            restarted = await self._database.write(visibility.shown_late, key, code, now())
            if restarted:
                self._redraws.add(restarted)
