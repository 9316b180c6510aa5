"""`/rules`."""

import asyncio

from discord import app_commands

from bot.commands.ask import Ask
from bot.commands.handlers import answers, route
from bot.features.rules.actions import terms
from bot.features.rules.views import rules_screen
from bot.views.words import N_
from engine.odds import house_edge


@app_commands.command(description=N_("See this table's rules, bets and house edge"))
@answers
async def rules(ask: Ask) -> None:
    await _tell(ask)


@route("rules")
async def rules_pressed(ask: Ask) -> None:
    await _tell(ask)


async def _tell(ask: Ask) -> None:
    found = await ask.read(terms)
    await ask.privately(rules_screen(found, await asyncio.to_thread(house_edge, found.house.rules)))
