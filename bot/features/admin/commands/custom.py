"""The controls for a server's currency, its time zone, and its guards against second accounts."""

import asyncio
from contextlib import suppress

from bot.casino.currency import is_emoji
from bot.casino.days import read_zone
from bot.casino.house import House
from bot.casino.staff import server_house
from bot.commands.admins import admin_route
from bot.commands.ask import Ask
from bot.commands.discord_errors import UNDELIVERED
from bot.features.admin.actions import custom
from bot.features.admin.actions.house_settings import Edit, Scope
from bot.features.admin.commands.panel import save
from bot.features.admin.views.custom import currency_form, safeguards_form, zone_form
from bot.features.admin.views.panel import Page
from bot.views.amounts import in_english
from bot.views.words import count_in


@admin_route("casino-currency")
async def ask_currency(ask: Ask) -> None:
    await ask.form(currency_form(await _house(ask)))


@admin_route("casino-currency-form")
async def set_currency(ask: Ask) -> None:
    await save(ask, Scope.SERVER, Page.CHIPS, _saving_currency(ask))


@admin_route("casino-zone")
async def ask_zone(ask: Ask) -> None:
    await ask.form(zone_form(await _house(ask)))


@admin_route("casino-zone-form")
async def set_zone(ask: Ask) -> None:
    await save(ask, Scope.SERVER, Page.CHIPS, _saving_zone(ask))


@admin_route("casino-safeguards")
async def ask_safeguards(ask: Ask) -> None:
    await ask.form(safeguards_form(await _house(ask)))


@admin_route("casino-safeguards-form")
async def set_safeguards(ask: Ask) -> None:
    saving = ask.write(custom.set_safeguards, ask.value(), in_english(ask.value(1)))
    await save(ask, Scope.SERVER, Page.CHIPS, saving)


async def _house(ask: Ask) -> House:
    return await ask.host.database.read(server_house, ask.caller.room.realm)


async def _saving_currency(ask: Ask) -> Edit:
    emoji = ask.value(2).strip()
    own = await _own_emoji(ask) if emoji and not is_emoji(emoji) else {}
    edit = await ask.write(custom.set_currency, ask.value(), ask.value(1), emoji, own)
    ask.host.currencies[ask.caller.room.realm] = edit.settings.house.money
    count_in(edit.settings.house.money)
    return edit


async def _saving_zone(ask: Ask) -> Edit:
    return await ask.write(custom.set_zone, await asyncio.to_thread(read_zone, ask.value()))


async def _own_emoji(ask: Ask) -> dict[str, str]:
    """A form has no emoji picker, and the bot's one intent brings it no list, so it asks."""
    if guild := ask.host.get_guild(ask.caller.room.guild):
        with suppress(*UNDELIVERED):
            found = await guild.fetch_emojis()
            return {key: str(each) for each in found for key in (each.name.lower(), str(each))}
    return {}
