"""The Badges button under `/stats`."""

import asyncio

from bot.commands.ask import Ask
from bot.commands.background import wait_until_idle
from bot.commands.handlers import route
from bot.features.rewards.actions import collection
from bot.features.rewards.actions.collection import Showcase
from bot.features.rewards.views import badges_screen


@route("badges")
async def show_badges(ask: Ask, user_id: int) -> None:
    whose = abs(user_id) if ask.caller.room.server else ask.caller.user_id
    await ask.privately_anew("badges", badges_screen(await showcase_of(ask, whose)))


async def showcase_of(ask: Ask, user_id: int) -> Showcase:
    while page := await ask.read(collection.next_page, user_id):
        await wait_until_idle(ask.host, but=ask)
        await ask.write(collection.keep, user_id, await asyncio.to_thread(collection.search, *page))
    return await ask.write(collection.showcase, user_id)
