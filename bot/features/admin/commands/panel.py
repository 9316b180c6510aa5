"""What every control of the admins' panel shares: the permission check, saving, and redrawing."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import wraps

from bot.commands.ask import Ask, now
from bot.commands.handlers import Handler, Route, route
from bot.features.admin.actions import house_settings
from bot.features.admin.actions.house_settings import Edit, NotAdmin, PanelState, Scope
from bot.features.admin.views import pages
from bot.features.admin.views.chip_pages import chips_page
from bot.features.admin.views.panel import Page, not_saved, saved
from bot.views.refusals import explain
from bot.views.screen import Screen
from engine.odds import house_edge
from engine.refusals import Refusal


def require_admin(ask: Ask) -> None:
    """Discord's own check is only a default, and a panel can outlive its owner's role."""
    allowed = ask.interaction.permissions
    if not ask.caller.room.server or not (allowed.manage_guild or allowed.administrator):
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
    guild = ask.interaction.guild
    return {channel.id for channel in guild.channels} if guild else set()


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
        # Every table is closed before the first slow redraw, and whether or not Discord answers.
        for channel in edit.outdated:
            await ask.host.database.write(house_settings.follow, channel, now())
        for channel in edit.outdated:
            await ask.host.display.refresh(channel)


async def draw(ask: Ask, settings: PanelState, page: Page, rule: str | None = None) -> Screen:
    match page:
        case Page.RULES:
            edge = await asyncio.to_thread(house_edge, settings.house.rules)
            return pages.rules_page(settings, edge, rule)
        case Page.TABLE:
            return pages.table_page(settings, channels_of(ask))
        case Page.LOOK:
            return pages.look_page(settings)
        case Page.CHIPS:
            return chips_page(settings)
