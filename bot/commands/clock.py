"""The clock: ask the casino which tables are due, expire them, and show the result."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bot.casino import clocks
from bot.casino.sitting import Change
from bot.commands.ask import Host, now
from bot.store.database import StoreDown
from bot.store.schema import Transaction

log = logging.getLogger(__name__)

TICK = 1.0
_HEARTBEAT = 5.0
_REDRAWS_AT_ONCE = 8


class Clock:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._beat_at: float | None = None
        """None at start and after an outage, when players are owed their time."""
        self._stale: dict[int, bool] = {}
        self._painters: set[asyncio.Task[None]] = set()

    async def tick(self) -> None:
        database, shards = self._host.database, self._host.served
        try:
            if self._beat_at is None:
                down_for, live = await database.read(clocks.absence, shards, now())
                await self._visit(live, partial(clocks.resume, down_for=down_for))
            await self._visit(await database.read(clocks.due, shards, now()), clocks.expire)
            await self._beat()
        except StoreDown:
            self._beat_at = None
            raise

    async def _beat(self) -> None:
        if self._beat_at is None or now() >= self._beat_at + _HEARTBEAT:
            await self._host.database.write(clocks.beat, self._host.served, now())
            self._beat_at = now()

    async def _visit(
        self, channels: list[int], step: Callable[[Transaction, int, float], Change | None]
    ) -> None:
        """One table a transaction, so that clicks get their turn in between."""
        for channel in channels:
            try:
                change = await self._host.database.write(step, channel, now())
            except StoreDown:
                raise
            except Exception:
                log.exception("The clock failed at the table in channel %s", channel)
            else:
                if change:
                    self._redraw(channel, change.calls_the_queue)

    def _redraw(self, channel: int, calls_the_queue: bool) -> None:
        """Queue a redraw. No settlement waits on Discord."""
        self._stale[channel] = calls_the_queue or self._stale.get(channel, False)
        self._painters = {painter for painter in self._painters if not painter.done()}
        if len(self._painters) < _REDRAWS_AT_ONCE:
            self._painters.add(asyncio.create_task(self._paint()))

    async def _paint(self) -> None:
        while self._stale:
            channel = next(iter(self._stale))
            try:
                await self._host.display.refresh(channel, self._stale.pop(channel))
            except Exception:
                log.exception("Could not redraw the table in channel %s", channel)

    def stop(self) -> None:
        for painter in self._painters:
            painter.cancel()
