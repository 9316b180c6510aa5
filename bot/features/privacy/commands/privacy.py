"""`/privacy`, its buttons, and the end of what a deletion left behind."""

import asyncio

from discord import app_commands

from bot.commands.ask import Ask, Host, now
from bot.commands.handlers import answers, chore, route
from bot.features.privacy.actions import export, forgetting
from bot.features.privacy.views import (
    deleted_screen,
    deletion_question,
    export_screen,
    privacy_screen,
)
from bot.views.words import N_


@app_commands.command(description=N_("See, export or delete what is kept about you"))
@answers
async def privacy(ask: Ask) -> None:
    await ask.privately(privacy_screen())


@route("privacy")
async def back(ask: Ask) -> None:
    await ask.update(privacy_screen())


@route("export")
async def send_export(ask: Ask) -> None:
    await ask.defer()  # The upload alone can take longer than Discord waits.
    for file in await asyncio.to_thread(export.pack, await ask.read(export.gather), ask.caller):
        await ask.privately(export_screen(file))


@route("forget")
async def ask_deletion(ask: Ask) -> None:
    await ask.update(deletion_question())


@route("forget-now")
async def delete(ask: Ask) -> None:
    await ask.update(deleted_screen(await ask.write(forgetting.forget)))


@chore(seconds=60 * 60)
async def expire(host: Host) -> None:
    await host.database.write(forgetting.expire, now())
