"""Review settled rounds in the background, a batch at a time, behind live play."""

import asyncio
from collections.abc import Sequence

from bot.casino import costs
from bot.commands.ask import Host
from bot.commands.handlers import chore
from bot.commands.lull import give_way
from bot.store.reviews import Backlog


@chore(seconds=10)
async def review_rounds(host: Host) -> None:
    while backlogs := await host.database.read(costs.waiting):
        weighed: list[tuple[Backlog, Sequence[costs.Weighed]]] = []
        for backlog in backlogs:  # A click that arrives meanwhile shares the GIL with this.
            await give_way(host)
            weighed += await asyncio.to_thread(costs.weigh, [backlog])
        await give_way(host)
        await host.database.write(costs.keep, weighed)
