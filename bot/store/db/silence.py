"""Notice a database server that has gone silent, which no error would ever report.

A time limit on transactions would also end honest long ones. So a slow one only raises the
question, and a new connection answers it.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

SLOW = 1.0
SILENT = 3.0


class SilenceWatch:
    def __init__(self, knock: Callable[[], Awaitable[None]]) -> None:
        """`knock` returns or fails as soon as the server says anything."""
        self._knock = knock
        self._silent = False
        self._waiting: set[asyncio.Timeout] = set()
        self._checking: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def watch(self) -> AsyncIterator[None]:
        """Raise `TimeoutError` if the server is silent, or once it falls silent."""
        if self._silent:
            raise TimeoutError
        alarm = asyncio.get_running_loop().call_later(SLOW, self._suspect)
        async with asyncio.timeout(None) as patience:
            self._waiting.add(patience)
            try:
                yield
            finally:
                alarm.cancel()
                self._waiting.discard(patience)

    def stop(self) -> None:
        if self._checking:
            self._checking.cancel()

    def _suspect(self) -> None:
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._check())

    async def _check(self) -> None:
        while self._waiting:
            while not await self._answers():
                self._silent = True
                while self._waiting:
                    self._waiting.pop().reschedule(0)
            self._silent = False
            suspects = set(self._waiting)
            await asyncio.sleep(SLOW)
            if self._waiting.isdisjoint(suspects):
                return

    async def _answers(self) -> bool:
        try:
            await asyncio.wait_for(self._knock(), SILENT)
        except Exception as error:
            return not isinstance(error, TimeoutError)
        return True
