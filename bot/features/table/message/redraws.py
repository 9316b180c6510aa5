"""Redraws that answer no click. Discord takes only so many a second, so the urgent go first."""

import asyncio
import logging
from enum import IntEnum, auto

from bot.casino.sitting import Change
from bot.features.table.message.display import Display

log = logging.getLogger(__name__)

_AT_ONCE = 8


class Urgency(IntEnum):
    TO_ACT = auto()
    """A clock is running on players who have not seen their cards or their window."""
    RESULT = auto()
    CLOCK = auto()
    """Only a deadline has moved."""

    @classmethod
    def of(cls, change: Change) -> "Urgency":
        before, after = change.before, change.state.table
        if (before.round, before.waiting) == (after.round, after.waiting):
            return cls.CLOCK
        return cls.TO_ACT if after.is_live else cls.RESULT


class Redraws:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._queues: dict[Urgency, dict[int, bool]] = {urgency: {} for urgency in Urgency}
        """Channels, each with whether its redraw calls the bets that have waited."""
        self._painters: set[asyncio.Task[None]] = set()

    def add(self, change: Change) -> None:
        channel, urgency, calls = change.state.room.channel, Urgency.of(change), False
        for earlier, queue in self._queues.items():
            if channel in queue:
                urgency, calls = min(urgency, earlier), queue.pop(channel)
        self._queues[urgency][channel] = calls or change.calls_the_queue
        self._painters = {painter for painter in self._painters if not painter.done()}
        if len(self._painters) < _AT_ONCE:
            self._painters.add(asyncio.create_task(self._paint()))

    async def _paint(self) -> None:
        while queue := next(filter(None, self._queues.values()), None):
            channel = next(iter(queue))
            try:
                await self._display.refresh(channel, queue.pop(channel))
            except Exception:
                log.exception("Could not redraw the table in channel %s", channel)

    @property
    def is_busy(self) -> bool:
        return not all(painter.done() for painter in self._painters)

    def stop(self) -> None:
        for painter in self._painters:
            painter.cancel()
