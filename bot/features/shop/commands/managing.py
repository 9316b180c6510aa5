"""The admins' page of `/shop`: the roles on sale, and the champion's."""

from dataclasses import replace

from bot.commands.admins import admin_route
from bot.commands.ask import Ask
from bot.features.shop.actions import buying, roles
from bot.features.shop.commands.fitness import can_manage_roles, guild_of, role_to_offer, shown_role
from bot.features.shop.views.managing import manage_screen, price_form
from bot.views.amounts import in_english
from bot.views.screen import Screen
from bot.views.words import _


@admin_route("shop-manage")
async def manage(ask: Ask) -> None:
    await ask.update(await _screen(ask))


@admin_route("shop-roles")
async def manage_from_casino(ask: Ask) -> None:
    await ask.privately(await _screen(ask))


@admin_route("shop-sell")
async def ask_price(ask: Ask) -> None:
    role = await role_to_offer(ask, ask.chosen_number)
    visit = await ask.read(buying.visit)
    await ask.form(price_form(shown_role(ask, visit, role.id)))


@admin_route("shop-price")
async def sell(ask: Ask, role_id: int) -> None:
    await role_to_offer(ask, role_id)
    await ask.write(roles.sell, role_id, in_english(ask.value()))
    await _show_saved(ask)


@admin_route("shop-withdraw")
async def withdraw(ask: Ask) -> None:
    await ask.write(roles.withdraw, ask.chosen_number)
    await _show_saved(ask)


@admin_route("shop-champion")
async def choose_champion_role(ask: Ask) -> None:
    if role_id := ask.chosen_number:
        await role_to_offer(ask, role_id)
    await ask.write(roles.choose_champion_role, role_id)
    await _show_saved(ask)


async def _show_saved(ask: Ask) -> None:
    await ask.update(replace(await _screen(ask), text=_("✅ Saved.")))


async def _screen(ask: Ask) -> Screen:
    visit = await ask.read(buying.visit)
    on_sale = [shown_role(ask, visit, role) for role in visit.role_prices]
    champion = shown_role(ask, visit, visit.champion_role) if visit.champion_role else None
    return manage_screen(on_sale, champion, can_manage_roles(guild_of(ask)))
