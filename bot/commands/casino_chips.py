"""The controls of `/casino`'s Chips page."""

from typing import Any, cast

from bot.casino import admin, grants, seasons
from bot.casino.admin import Scope
from bot.casino.grants import BotsDontPlay, Way
from bot.commands.ask import Ask
from bot.commands.panel import admin_route, save, show
from bot.views import panel_chips
from bot.views.panel import Page, not_saved
from bot.views.panel_chips import Allowance
from bot.views.refusals import explain
from engine.refusals import Refusal


@admin_route("casino-amount")
async def ask_allowance(ask: Ask, allowance: Allowance, current: int) -> None:
    await ask.form(panel_chips.allowance_form(allowance, current))


@admin_route("casino-amount-form")
async def set_allowance(ask: Ask, allowance: Allowance) -> None:
    saving = ask.write(admin.set_amount, allowance.value, ask.values[0])
    await save(ask, Scope.SERVER, Page.CHIPS, saving)


@admin_route("casino-gifts")
async def switch_gifts(ask: Ask, on: int) -> None:
    saving = ask.write(admin.choose, Scope.SERVER, "gifts", bool(on))
    await save(ask, Scope.SERVER, Page.CHIPS, saving)


@admin_route("casino-grant")
async def ask_grant(ask: Ask, way: Way) -> None:
    await ask.form(panel_chips.grant_form(way))


@admin_route("casino-grant-form")
async def grant(ask: Ask, way: Way) -> None:
    try:
        notice = panel_chips.granted(await ask.write(grants.grant, way, *_filled_in(ask)))
    except Refusal as refusal:
        notice = not_saved(explain(refusal))
    await show(ask, Scope.SERVER, Page.CHIPS, notice)


@admin_route("casino-season")
async def ask_season(ask: Ask) -> None:
    season = await ask.read(seasons.current_season)
    house = (await ask.read(admin.settings, Scope.SERVER)).house
    await ask.update(panel_chips.season_question(season, house.starting_chips))


@admin_route("casino-season-start")
async def start_season(ask: Ask, ending: int) -> None:
    started = await ask.write(seasons.start_season, ending)
    await show(ask, Scope.SERVER, Page.CHIPS, panel_chips.season_started(started))


def _filled_in(ask: Ask) -> tuple[int, str, str]:
    """The chosen player's id and name, and the amount as typed."""
    data = cast(dict[str, Any], ask.interaction.data)
    player, amount = (label["component"] for label in data["components"])
    (chosen,) = player["values"]
    user = data["resolved"]["users"][chosen]
    if user.get("bot"):
        raise BotsDontPlay
    nick = data["resolved"].get("members", {}).get(chosen, {}).get("nick")
    return int(chosen), nick or user.get("global_name") or user["username"], amount["value"]
