"""Background work lets the interactions in flight go first."""

import asyncio
from time import perf_counter

from bot.commands.ask import Host

_PAUSE = 0.002
_LONGEST_WAIT = 0.2


async def wait_until_idle(host: Host) -> None:
    """Wait until the process has time to spare, or for 0.2 seconds.

    An interaction that only waits for Discord takes none. A pause that ends on time shows that.
    """
    end = perf_counter() + _LONGEST_WAIT
    while host.in_flight and (began := perf_counter()) < end:
        await asyncio.sleep(_PAUSE)
        if perf_counter() < began + 2 * _PAUSE:
            return
