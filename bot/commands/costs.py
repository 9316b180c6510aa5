"""Review settled rounds in the background, a batch at a time, behind live play."""

import asyncio

from bot.casino import costs
from bot.commands.ask import Host
from bot.commands.handlers import chore

_PAUSE = 0.05
_MOST_PAUSES = 20


@chore(seconds=10)
async def review_rounds(host: Host) -> None:
    while backlogs := await host.database.read(costs.waiting):
        await give_way(host)
        await host.database.write(costs.keep, await asyncio.to_thread(costs.weigh, backlogs))


async def give_way(host: Host) -> None:
    """Wait for a lull, but not for ever: a bot that is never idle still gets a batch a second."""
    for _ in range(_MOST_PAUSES):
        if not host.in_flight:
            return
        await asyncio.sleep(_PAUSE)
