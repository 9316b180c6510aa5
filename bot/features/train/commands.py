"""`/train`, and its buttons."""

import asyncio

from discord import app_commands

from bot.commands.ask import Ask
from bot.commands.handlers import answers, route
from bot.features.train import actions
from bot.features.train.actions import Practice
from bot.features.train.views import drill_screen
from bot.views.screen import Screen
from bot.views.words import N_
from engine.questions import Answer, mark
from engine.seat import Move


@app_commands.command(description=N_("Practise the best moves in private, without chips"))
@answers
async def train(ask: Ask) -> None:
    await ask.privately(await _screen(ask, await ask.write(actions.start)))


@route("drill")
async def answer(ask: Ask, number: int, move: Move) -> None:
    now = await ask.read(actions.look)
    if now.drill.takes(number, move, ask.caller.at):
        marked = await asyncio.to_thread(mark, Answer(now.drill.question, move))
        now = await ask.write(actions.answer, number, marked)
    await ask.update(await _screen(ask, now))


async def _screen(ask: Ask, shown: Practice) -> Screen:
    last = shown.drill.last
    marked = await asyncio.to_thread(mark, last) if last else None
    return drill_screen(shown, marked, ask.caller)
