"""What every control of the admins' panel shares: the permission check, saving, and redrawing."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import wraps
from typing import Any, cast

from bot.commands.ask import Ask, now
from bot.commands.handlers import Handler, Route, route
from bot.features.admin.actions import house_settings
from bot.features.admin.actions.house_settings import Edit, NotAdmin, PanelState, Scope
from bot.features.admin.views import pages
from bot.features.admin.views.chip_pages import chips_page
from bot.features.admin.views.panel import Page, not_a_member, not_saved, saved
from bot.features.table import message
from bot.views.invite import invite_link
from bot.views.refusals import explain
from bot.views.screen import Screen
from engine.odds import house_edge
from engine.refusals import Refusal


def require_admin(ask: Ask) -> None:
    """Discord's own check is only a default, and a panel can outlive its owner's role."""
    if not ask.caller.is_admin:
        raise NotAdmin


def admin_route(name: str) -> Callable[[Handler], Route]:
    def decorate(handler: Handler) -> Route:
        @wraps(handler)
        async def guarded(ask: Ask, *arguments: object) -> None:
            require_admin(ask)
            await handler(ask, *arguments)

        return route(name)(guarded)

    return decorate


def channels_of(ask: Ask) -> set[int]:
    """The server's channels, and any that were just picked. Only a member knows the former."""
    guild = ask.host.get_guild(ask.caller.room.guild)
    picked = cast(dict[str, Any], ask.interaction.data).get("resolved", {}).get("channels", ())
    return {*map(int, picked), *(channel.id for channel in (guild.channels if guild else ()))}


async def show(
    ask: Ask, scope: Scope, page: Page, notice: str | None = None, rule: str | None = None
) -> None:
    settings = await ask.read(
        house_settings.settings, Scope.SERVER if page is Page.CHIPS else scope
    )
    await ask.update(replace(await draw(ask, settings, page, rule), text=notice))


async def save(
    ask: Ask, scope: Scope, page: Page, saving: Awaitable[Edit], rule: str | None = None
) -> None:
    """Answer on the panel itself, which also puts a refused select back as it was."""
    try:
        edit = await saving
    except Refusal as refusal:
        await show(ask, scope, page, not_saved(explain(refusal)), rule)
        return
    try:
        await ask.update(replace(await draw(ask, edit.settings, page, rule), text=saved(edit)))
    finally:
        # The tables follow whether or not Discord has taken the answer.
        await follow(ask, edit.outdated)


async def follow(ask: Ask, table_ids: Iterable[int]) -> None:
    for table_id in table_ids:
        if change := await ask.host.database.write(house_settings.follow, table_id, now()):
            await message.show(ask.host, change)


async def draw(ask: Ask, settings: PanelState, page: Page, rule: str | None = None) -> Screen:
    is_member = ask.host.get_guild(ask.caller.room.guild) is not None
    match page:
        case Page.RULES:
            edge = await asyncio.to_thread(house_edge, settings.house.rules)
            screen = pages.rules_page(settings, edge, rule)
        case Page.TABLE:
            existing = channels_of(ask) if is_member else settings.house.channels
            screen = pages.table_page(settings, existing)
        case Page.LOOK:
            screen = pages.look_page(settings)
        case Page.CHIPS:
            screen = chips_page(settings)
    return (
        screen if is_member else not_a_member(screen, invite_link(ask.interaction.application_id))
    )
