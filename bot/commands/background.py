"""Background work lets the interactions in flight go first."""

import asyncio

from bot.commands.ask import Host

_PAUSE = 0.005
_MOST_PAUSES = 40


async def wait_until_idle(host: Host) -> None:
    """Wait at most 0.2 seconds, so a bot that is never idle gets five turns a second."""
    for _ in range(_MOST_PAUSES):
        if not host.in_flight:
            return
        await asyncio.sleep(_PAUSE)
