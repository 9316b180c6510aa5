"""`/strategy`, and the buttons that choose how it is shown."""

import asyncio

from discord import app_commands

from bot.casino.house import house_of
from bot.commands.ask import Ask
from bot.commands.handlers import answers, route
from bot.views.screen import Screen
from bot.views.strategy import Sheet, strategy_screen
from bot.views.words import N_
from engine.odds import chart


@app_commands.command(description=N_("See the best move for every hand at this table"))
@answers
async def strategy(ask: Ask) -> None:
    await ask.privately(await _screen(ask, Sheet.HARD))


@route("strategy")
async def turn(ask: Ask, sheet: Sheet) -> None:
    await ask.update(await _screen(ask, sheet))


async def _screen(ask: Ask, sheet: Sheet) -> Screen:
    room = ask.caller.room
    house = await ask.host.database.read(house_of, room)
    theme = house.theme if room.can_attach else None
    return await asyncio.to_thread(lambda: strategy_screen(chart(house.rules), sheet, theme))
