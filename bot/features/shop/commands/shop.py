"""`/shop`, and the controls with which a player looks, buys and chooses."""

import asyncio
import logging
from typing import cast

import discord
from discord import app_commands

from bot.commands.ask import Ask, now
from bot.commands.discord_errors import UNDELIVERED, why
from bot.commands.handlers import answers, route
from bot.features.shop.actions import buying, roles
from bot.features.shop.commands.fitness import fit_role, shown_role
from bot.features.shop.commands.jobs import GIVING_SECONDS, has_role
from bot.features.shop.views import notices
from bot.features.shop.views.items import shop_screen
from bot.store.purchases import ItemKind, RoleOrder
from bot.views.screen import Screen
from bot.views.words import N_

log = logging.getLogger(__name__)


@app_commands.command(description=N_("Spend chips on card backs, felts, titles and roles"))
@answers
async def shop(ask: Ask) -> None:
    await ask.privately(await _screen(ask, ItemKind.BACK))


@route("shop")
async def open_tab(ask: Ask, kind: ItemKind) -> None:
    await ask.update(await _screen(ask, kind))


@route("shop-item")
async def preview(ask: Ask, kind: ItemKind) -> None:
    await ask.update(await _screen(ask, kind, ask.value()))


@route("shop-buy")
async def buy(ask: Ask, item: str, price: int) -> None:
    kind = await ask.write(buying.buy, item, price)
    await ask.update(await _screen(ask, kind, item, notices.bought()))


@route("shop-use")
async def use(ask: Ask, item: str, on: int) -> None:
    if not on and ask.follows_a_redraw:  # Put away has taken the place of Buy.
        await ask.defer()
        return
    await ask.write(buying.use, item, bool(on))
    await ask.update(await _screen(ask, buying.KINDS[item], item))


@route("shop-buy-role")
async def buy_role(ask: Ask, role_id: int, price: int) -> None:
    role = await fit_role(ask, role_id)
    order = await ask.write(roles.order, role_id, price)
    if (given := await _give(ask, order, role)) is not None:
        await ask.host.database.write(roles.settle, order, given, now())
    notice = notices.role_outcome(role_id, given)
    await ask.update(await _screen(ask, ItemKind.ROLE, "", notice, role_id if given else 0))


async def _give(ask: Ask, order: RoleOrder, role: discord.Role) -> bool | None:
    """Whether Discord gave the role. None if that is not known, which a job then finds out."""
    try:
        async with asyncio.timeout(GIVING_SECONDS):
            await cast(discord.Member, ask.interaction.user).add_roles(
                role, reason="Bought in /shop"
            )
    except UNDELIVERED as error:
        log.warning("Could not give role %s: %s", role.id, why(error))
        is_refused = isinstance(error, discord.HTTPException) and error.status < 500
        # What was refused may be discord.py's retry of a call that had worked.
        return await has_role(ask.host, order) if is_refused else None
    return True


async def _screen(
    ask: Ask, kind: ItemKind, item: str = "", notice: str = "", just_given: int = 0
) -> Screen:
    visit = await ask.read(buying.visit)
    listed = (shown_role(ask, visit, role) for role in visit.role_prices)
    on_sale = [
        each._replace(held=each.held or each.id == just_given)
        for each in listed
        if not each.why_unfit
    ]
    return shop_screen(visit, on_sale, kind, item, notice)
