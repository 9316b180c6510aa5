"""`/seed`."""

from discord import app_commands

from bot.casino import own_seed
from bot.commands.ask import Ask
from bot.commands.handlers import answers, route
from bot.views.seed import seed_form, seed_screen
from bot.views.words import N_


@app_commands.command(description=N_("Mix a text of your own into the draw of your cards"))
@app_commands.describe(text=N_("Your new seed. Leave it out to see or clear the one you have"))
@answers
async def seed(ask: Ask, text: str = "") -> None:
    chosen = await (ask.write(own_seed.choose, text) if text else ask.read(own_seed.current))
    await ask.privately(seed_screen(chosen))


@route("seed")
async def ask_seed(ask: Ask) -> None:
    await ask.form(seed_form())


@route("seed-form")
async def typed_seed(ask: Ask) -> None:
    await ask.update(seed_screen(await ask.write(own_seed.choose, ask.value())))


@route("seed-clear")
async def clear_seed(ask: Ask) -> None:
    await ask.write(own_seed.clear)
    await ask.update(seed_screen(None))
