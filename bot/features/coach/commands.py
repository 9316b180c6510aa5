"""Hint, Review and `/strategy`, and the job that reviews settled rounds."""

import asyncio
from collections.abc import Sequence

from discord import app_commands

from bot.casino.house import house_of
from bot.commands.ask import Ask, Host
from bot.commands.background import wait_until_idle
from bot.commands.handlers import answers, chore, route
from bot.features.coach.actions import costs, hands
from bot.features.coach.views.hint import hint_screen
from bot.features.coach.views.review import review_screen
from bot.features.coach.views.strategy import Sheet, strategy_screen
from bot.store import reviews
from bot.store.reviews import Backlog
from bot.views.screen import Screen
from bot.views.words import N_
from engine.odds import advise, chart
from engine.review import review_seat


@route("hint")
async def hint(ask: Ask, code: str) -> None:
    turn = await ask.write(hands.hint, code)
    advice = await asyncio.to_thread(advise, turn.round, turn.seat)
    await ask.privately(hint_screen(turn, advice))


@route("review")
async def review(ask: Ask, code: str) -> None:
    played = await ask.read(hands.played, code)
    decisions = await asyncio.to_thread(review_seat, played.record, played.seat)
    await ask.privately(review_screen(played, decisions))


@chore(seconds=10)
async def review_rounds(host: Host) -> None:
    while backlogs := await host.database.read(reviews.waiting, shards=host.served):
        weighed: list[tuple[Backlog, Sequence[costs.Weighed]]] = []
        for backlog in backlogs:  # A click that arrives meanwhile shares the GIL with this.
            await wait_until_idle(host)
            weighed += await asyncio.to_thread(costs.weigh, [backlog])
        await wait_until_idle(host)
        await host.database.write(costs.keep, weighed)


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
    theme = house.theme_in(room)
    return await asyncio.to_thread(lambda: strategy_screen(chart(house.rules), sheet, theme))
