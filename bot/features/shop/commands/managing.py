"""The admins' page of `/shop`: the roles on sale, and the champion's."""

from bot.commands.ask import Ask
from bot.commands.handlers import route
from bot.features.shop.actions import buying, roles
from bot.features.shop.actions.roles import Hindrance, OnlyForAdmins, UnfitRole
from bot.features.shop.commands.fitness import can_manage_roles, fit_role, guild_of, shown_role
from bot.features.shop.views.managing import manage_screen, price_form
from bot.views.amounts import in_english


@route("shop-manage")
async def manage(ask: Ask) -> None:
    _require_admin(ask)
    await _show(ask)


@route("shop-sell")
async def ask_price(ask: Ask) -> None:
    _require_admin(ask)
    role = await fit_role(ask, _chosen_id(ask))
    visit = await ask.read(buying.visit)
    await ask.form(price_form(shown_role(ask, visit, role.id)))


@route("shop-price")
async def sell(ask: Ask, role_id: int) -> None:
    _require_admin(ask)
    await fit_role(ask, role_id)
    await ask.write(roles.sell, role_id, in_english(ask.value()))
    await _show(ask)


@route("shop-withdraw")
async def withdraw(ask: Ask) -> None:
    _require_admin(ask)
    await ask.write(roles.withdraw, _chosen_id(ask))
    await _show(ask)


@route("shop-champion")
async def choose_champion_role(ask: Ask) -> None:
    _require_admin(ask)
    if role_id := _chosen_id(ask):
        await fit_role(ask, role_id)
    await ask.write(roles.choose_champion_role, role_id)
    await _show(ask)


def _require_admin(ask: Ask) -> None:
    """Every control checks, since the page can outlive its owner's role."""
    if not ask.caller.is_admin:
        raise OnlyForAdmins


def _chosen_id(ask: Ask) -> int:
    """0 if the select was cleared."""
    chosen = ask.value() or "0"
    if not (chosen.isascii() and chosen.isdigit() and int(chosen) < 2**63):
        raise UnfitRole(Hindrance.GONE)
    return int(chosen)


async def _show(ask: Ask) -> None:
    visit = await ask.read(buying.visit)
    on_sale = [shown_role(ask, visit, role) for role in visit.role_prices]
    champion = shown_role(ask, visit, visit.champion_role) if visit.champion_role else None
    await ask.update(manage_screen(on_sale, champion, can_manage_roles(guild_of(ask))))
