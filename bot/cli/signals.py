"""Stop a long-running command cleanly on Ctrl-C or SIGTERM."""

import asyncio
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

_STOPS = [signal.SIGINT, signal.SIGTERM]
if sys.platform == "win32":
    _STOPS.append(signal.SIGBREAK)


async def until_stopped(
    work: Coroutine[Any, Any, None], close: Callable[[], Awaitable[None]] | None = None
) -> None:
    """Run `work` until it ends or a signal comes, then `close` and cancel it.

    A second signal ends the process at once.
    """
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()

    def stop(*_: object) -> None:
        for each in _STOPS:
            signal.signal(each, signal.SIG_DFL)
        loop.call_soon_threadsafe(stopped.set)

    for each in _STOPS:
        if sys.platform == "win32":
            signal.signal(each, stop)
        else:
            loop.add_signal_handler(each, stop)
    working, waiting = asyncio.create_task(work), asyncio.create_task(stopped.wait())
    await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
    try:
        if close:
            await close()
    finally:
        waiting.cancel()
        working.cancel()
        await asyncio.wait([working])
    if not working.cancelled() and (error := working.exception()) and not stopped.is_set():
        raise error


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    """Have SIGTERM raise SystemExit, so that temporary files are removed on the way out."""
    if threading.current_thread() is not threading.main_thread():  # No other may set a handler.
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
