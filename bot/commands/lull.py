"""Background work stands behind live play."""

import asyncio

from bot.commands.ask import Host

_PAUSE = 0.005
_MOST_PAUSES = 40


async def give_way(host: Host) -> None:
    """Wait for a lull, but not for ever: a bot that is never idle gets five turns a second."""
    for _ in range(_MOST_PAUSES):
        if not host.in_flight:
            return
        await asyncio.sleep(_PAUSE)
