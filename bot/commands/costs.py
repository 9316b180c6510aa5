"""Review settled rounds in the background, a batch at a time, behind live play."""

import asyncio

from bot.casino import costs
from bot.commands.ask import Host
from bot.commands.handlers import chore
from bot.commands.lull import give_way


@chore(seconds=10)
async def review_rounds(host: Host) -> None:
    while backlogs := await host.database.read(costs.waiting):
        await give_way(host)
        await host.database.write(costs.keep, await asyncio.to_thread(costs.weigh, backlogs))
