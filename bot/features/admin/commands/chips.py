"""The controls of `/casino`'s Chips page."""

from typing import Any, cast

from bot.commands.ask import Ask
from bot.features.admin.actions import grants, house_settings, seasons
from bot.features.admin.actions.grants import Way
from bot.features.admin.actions.house_settings import NotOffered, Scope
from bot.features.admin.commands.panel import admin_route, follow, save, scope_on_show, show
from bot.features.admin.views import chip_pages
from bot.features.admin.views.chip_pages import Allowance
from bot.features.admin.views.panel import Page, not_saved
from bot.features.wallet.actions.gifts import Recipient
from bot.views.amounts import in_english
from bot.views.refusals import explain
from engine.refusals import Refusal


@admin_route("casino-amount")
async def ask_allowance(ask: Ask, allowance: Allowance, current: int) -> None:
    await ask.form(chip_pages.allowance_form(allowance, current))


@admin_route("casino-amount-form")
async def set_allowance(ask: Ask, allowance: Allowance) -> None:
    saving = ask.write(house_settings.set_amount, allowance.value, in_english(ask.value()))
    await save(ask, Scope.SERVER, Page.CHIPS, saving)


@admin_route("casino-gifts")
async def switch_gifts(ask: Ask, on: int) -> None:
    saving = ask.write(house_settings.choose, Scope.SERVER, "gifts", bool(on))
    await save(ask, Scope.SERVER, Page.CHIPS, saving)


@admin_route("casino-grant")
async def ask_grant(ask: Ask, way: Way) -> None:
    await ask.form(chip_pages.grant_form(way))


@admin_route("casino-grant-form")
async def grant(ask: Ask, way: Way) -> None:
    try:
        granted = await ask.write(grants.grant, way, _member(ask), in_english(ask.value(1)))
        notice = chip_pages.granted(granted)
    except Refusal as refusal:
        notice = not_saved(explain(refusal))
    await show(ask, Scope.SERVER, Page.CHIPS, notice)


@admin_route("casino-season")
async def ask_season(ask: Ask) -> None:
    season = await ask.read(seasons.next_season)
    await ask.update(chip_pages.new_season_question(season, scope_on_show(ask)))


@admin_route("casino-season-start")
async def start_season(ask: Ask, ending: int) -> None:
    started = await ask.write(seasons.start_season, ending)
    try:
        await show(ask, Scope.SERVER, Page.CHIPS, chip_pages.season_started(started))
    finally:
        if started:  # Bets that wait are last season's chips, and go back.
            await follow(ask, await ask.read(seasons.tables_in_use))
    if started:
        await ask.publicly(chip_pages.season_announcement(started))


def _member(ask: Ask) -> Recipient:
    """The member chosen in a form's first field."""
    resolved = cast(dict[str, Any], ask.interaction.data).get("resolved", {})
    if (user := resolved.get("users", {}).get(ask.value())) is None:
        raise NotOffered
    member = resolved.get("members", {}).get(ask.value(), {})
    name = member.get("nick") or user.get("global_name") or user["username"]
    return Recipient(int(user["id"]), name, user.get("bot", False))
