"""The Hint and Review buttons."""

import asyncio

from bot.casino import coach
from bot.commands.ask import Ask
from bot.commands.handlers import route
from bot.views.hint import hint_screen
from bot.views.review import review_screen
from engine.odds import advise
from engine.review import review_seat


@route("hint")
async def hint(ask: Ask, code: str) -> None:
    turn = await ask.write(coach.hint, code)
    advice = await asyncio.to_thread(advise, turn.round, turn.seat)
    await ask.privately(hint_screen(turn, advice))


@route("review")
async def review(ask: Ask, code: str) -> None:
    played = await ask.read(coach.played, code)
    decisions = await asyncio.to_thread(review_seat, played.record, played.seat)
    await ask.privately(review_screen(played, decisions))
