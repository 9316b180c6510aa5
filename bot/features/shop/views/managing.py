"""The admins' page of the shop."""

from collections.abc import Sequence

import discord

from bot.features.shop.actions.roles import WhyUnfit
from bot.features.shop.views.items import ShownRole, price_tag
from bot.features.shop.views.notices import WHY_UNFIT
from bot.store.purchases import ItemKind
from bot.views.amounts import LONGEST_BET
from bot.views.menus import menu
from bot.views.screen import Control, Row, Screen, button, control_id, embed_of, form
from bot.views.words import _


def manage_screen(
    on_sale: Sequence[ShownRole], champion: ShownRole | None, can_manage: bool
) -> Screen:
    lines = [] if can_manage else ["⚠️ " + _(WHY_UNFIT[WhyUnfit.NO_PERMISSION])]
    lines += [f"<@&{each.id}> · {price_tag(each.price)}{_flag(each)}" for each in on_sale]
    if not on_sale:
        lines.append(_("No roles are on sale here."))
    follows = _("It goes to whoever ended the last season with the most chips.")
    held = f"<@&{champion.id}>{_flag(champion)}\n" if champion else ""
    embed = embed_of(_("Manage roles"), {_("Champion's role"): held + follows}, "\n".join(lines))
    sell: Control = discord.ui.RoleSelect(
        custom_id=control_id("shop-sell"), placeholder=_("Sell a role, or change its price")
    )
    is_there = champion and champion.why_unfit is not WhyUnfit.GONE
    crown: Control = discord.ui.RoleSelect(
        custom_id=control_id("shop-champion"),
        placeholder=_("Champion's role"),
        min_values=0,
        default_values=[discord.Object(champion.id)] if champion and is_there else [],
    )
    rows: list[Row] = [[sell], [crown], [button(_("Back"), "shop", ItemKind.ROLE)]]
    if on_sale:
        options = (discord.SelectOption(label=each.name, value=str(each.id)) for each in on_sale)
        rows.insert(1, [menu(_("Stop selling a role"), options, "shop-withdraw")])
    return Screen(embed=embed, rows=rows)


def price_form(role: ShownRole) -> discord.ui.Modal:
    route = control_id("shop-price", role.id)
    now = price_tag(role.price) if role.price else None
    return form(role.name, route, _("Price in chips"), "5000", LONGEST_BET, now)


def _flag(role: ShownRole) -> str:
    """A missing permission holds up every role, so it is said once, at the top."""
    if role.why_unfit in (None, WhyUnfit.NO_PERMISSION):
        return ""
    return "\n⚠️ " + _(WHY_UNFIT[role.why_unfit])
