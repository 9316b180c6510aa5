"""`/privacy`, its buttons, and the end of what a deletion left behind."""

from discord import app_commands

from bot.commands.ask import Ask, Host, now
from bot.commands.background import wait_until_idle
from bot.commands.handlers import answers, chore, route
from bot.features.privacy.actions import forgetting
from bot.features.privacy.views import (
    deleted_screen,
    deletion_question,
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


@route("forget")
async def ask_deletion(ask: Ask) -> None:
    await ask.update(deletion_question())


@route("forget-now")
async def delete(ask: Ask) -> None:
    done = 0
    while (further := await ask.write(forgetting.start_forgetting, done)) is not None:
        done = further
        await wait_until_idle(ask.host, but=ask)
    await ask.update(deleted_screen(await ask.write(forgetting.forget, done)))


@chore(seconds=60 * 60)
async def expire(host: Host) -> None:
    await host.database.write(forgetting.expire, now())
