"""Review settled rounds in the background, a batch at a time, behind live play."""

import asyncio

from bot.casino import costs, edges
from bot.commands.ask import Host
from bot.commands.handlers import chore
from bot.commands.lull import give_way
from engine.odds import house_edge
from engine.rules import Rules


@chore(seconds=10)
async def review_rounds(host: Host) -> None:
    while backlogs := await host.database.read(costs.waiting):
        await give_way(host)
        known = {rules: await _edge(host, rules) for rules in costs.rules_in(backlogs)}
        await host.database.write(costs.keep, await asyncio.to_thread(costs.weigh, backlogs, known))


async def _edge(host: Host, rules: Rules) -> float:
    if (edge := await host.database.read(edges.recall, rules)) is None:
        edge = await asyncio.to_thread(house_edge, rules)
        await host.database.write(edges.keep, rules, edge)
    return edge
