"""`/verify`, and the Verify button."""

from discord import app_commands

from bot.casino import records
from bot.casino.history import past_rounds
from bot.commands.ask import Ask
from bot.commands.handlers import answers, route, suggests
from bot.views.history import round_suggestions
from bot.views.menus import MOST_OPTIONS
from bot.views.verify import verify_screen
from bot.views.words import N_


@suggests
async def suggest_rounds(ask: Ask, typed: str) -> list[app_commands.Choice[str]]:
    return round_suggestions(typed, await ask.read(past_rounds, size=MOST_OPTIONS))


@app_commands.command(description=N_("Check that a round was dealt fairly"))
@app_commands.describe(round=N_("A round's code or commitment. This channel's last if left out"))
@app_commands.autocomplete(round=suggest_rounds)
@answers
async def verify(ask: Ask, round: str = "") -> None:
    await ask.privately(verify_screen(await ask.read(records.check, round)))


@route("verify")
async def verify_pressed(ask: Ask, code: str) -> None:
    await ask.privately(verify_screen(await ask.read(records.check, code)))
