"""The shop as a player sees it: one kind of item at a time, with a preview of their table.

Only a choice in the select brings up **Buy**, so no double tap on a button can land on it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import ButtonStyle, SelectOption

from bot.features.shop.actions.buying import PRICES, SHELVES, Visit
from bot.features.shop.actions.roles import Hindrance
from bot.pictures.looks import Back, Felt
from bot.pictures.themes import Theme
from bot.store.purchases import Shelf
from bot.views.looks import TITLE_NAMES
from bot.views.menus import menu
from bot.views.scene import round_picture
from bot.views.screen import Row, Screen, Upload, button, embed_of
from bot.views.words import N_, _, as_count, chips, ngettext, with_emoji
from engine.cards import Card
from engine.chips import CHIP
from engine.round import Round
from engine.rules import Rules
from engine.shoe import Shoe, Stack

_CARDS = Stack(tuple(map(Card.parse, ("KS", "7D", "QH", "9C"))))
_SAMPLE = Round.deal(Rules(), Shoe.full(1), _CARDS, [10 * CHIP])
_SHELF_NAMES = {
    Shelf.BACK: N_("Card backs"),
    Shelf.FELT: N_("Felts"),
    Shelf.TITLE: N_("Titles"),
    Shelf.ROLE: N_("Roles"),
}
_PURPOSES = {
    Shelf.BACK: N_("On the dealer's face-down card, when you play alone or in the first seat."),
    Shelf.FELT: N_("Your table's colours, when you play alone or in the first seat."),
    Shelf.TITLE: N_("Beside your name at the table."),
    Shelf.ROLE: N_("This server's roles, at its admins' prices."),
}
_NAMES: dict[str, str] = {
    Back.LATTICE: N_("Lattice"),
    Back.WAVES: N_("Waves"),
    Back.HONEYCOMB: N_("Honeycomb"),
    Back.STARS: N_("Starry Night"),
    Back.SUNBURST: N_("Sunburst"),
    Back.PEACOCK: N_("Peacock"),
    Felt.SLATE: N_("Slate"),
    Felt.LAGOON: N_("Lagoon"),
    Felt.ESPRESSO: N_("Espresso"),
    Felt.AMETHYST: N_("Amethyst"),
    Felt.SAPPHIRE: N_("Sapphire"),
    Felt.ONYX: N_("Onyx and Gold"),
    **{title.value: name for title, name in TITLE_NAMES.items()},
}


class ShownRole(NamedTuple):
    id: int
    name: str
    price: int
    hindrance: Hindrance | None
    held: bool


class _Ware(NamedTuple):
    name: str
    price: int
    owned: bool
    in_use: bool = False


def shop_screen(
    visit: Visit, roles: Sequence[ShownRole], shelf: Shelf, item: str = "", notice: str = ""
) -> Screen:
    wares = _wares(visit, roles, shelf)
    lines = [notice or _(_PURPOSES[shelf]), _unseen(visit, shelf), _balance(visit)]
    title, rows = _("Shop") + " · " + _(_SHELF_NAMES[shelf]), [_tabs(visit, bool(roles), shelf)]
    if wares:
        options = (
            SelectOption(label=each.name, value=key, description=_tag(each), default=key == item)
            for key, each in wares.items()
        )
        rows.append([menu(_("Choose one to see it"), options, "shop-item", shelf)])
    else:
        lines[0] = notice or _("No roles are on sale here.")
    if chosen := wares.get(item):
        name = f"<@&{item}>" if shelf is Shelf.ROLE else f"**{chosen.name}**"
        lines.insert(0, f"{name} · {_tag(chosen)}")
        if not chosen.owned and chosen.price > visit.balance:
            short = _("You need {missing} more.")
            lines[-1] += " " + short.format(missing=chips(chosen.price - visit.balance))
        rows.append(_actions(visit, shelf, item, chosen))
    elif shelf is Shelf.ROLE:
        lines[1:1] = [f"<@&{key}> · {_tag(each)}" for key, each in wares.items()]
    if shelf is Shelf.ROLE and visit.caller.is_admin:
        rows.insert(2, [button(_("Manage roles"), "shop-manage")])
    embed = embed_of(title, {}, "\n".join(filter(None, lines)))
    embed.set_footer(text=_("What you buy stays through new seasons."))
    return Screen(None, embed, rows, _preview(embed, visit, shelf, item if chosen else ""))


def price_tag(price: int) -> str:
    return ngettext("{chips} chip", "{chips} chips", as_count(price)).format(chips=chips(price))


def _wares(visit: Visit, roles: Sequence[ShownRole], shelf: Shelf) -> dict[str, _Ware]:
    if shelf is Shelf.ROLE:
        return {str(each.id): _Ware(each.name, each.price, each.held) for each in roles}
    in_use = getattr(visit.player, shelf)
    return {
        item: _Ware(_(_NAMES[item]), price, item in visit.owned, item == in_use)
        for item, price in PRICES.items()
        if SHELVES[item] is shelf
    }


def _tag(ware: _Ware) -> str:
    return _("In use") if ware.in_use else _("Yours") if ware.owned else price_tag(ware.price)


def _balance(visit: Visit) -> str:
    return _("You have {balance}.").format(balance=with_emoji(f"**{price_tag(visit.balance)}**"))


def _unseen(visit: Visit, shelf: Shelf) -> str:
    theme = visit.house.theme_in(visit.caller.room)
    if shelf in (Shelf.BACK, Shelf.FELT) and theme in (None, Theme.CONTRAST):
        return _("⚠️ These don't show here, where tables are in high contrast or text only.")
    if shelf is Shelf.BACK and not visit.house.rules.hole_card:
        return _("⚠️ These don't show here, where the dealer has no face-down card.")
    return ""


def _tabs(visit: Visit, has_roles: bool, shown: Shelf) -> Row:
    styles = {shown: ButtonStyle.primary}
    return [
        button(_(name), "shop", shelf, style=styles.get(shelf, ButtonStyle.secondary))
        for shelf, name in _SHELF_NAMES.items()
        if shelf is not Shelf.ROLE or has_roles or visit.caller.is_admin
    ]


def _actions(visit: Visit, shelf: Shelf, item: str, ware: _Ware) -> Row:
    """The button that takes the place of a tapped one is disabled, so a second tap does nothing."""
    if ware.owned and shelf is not Shelf.ROLE:
        return [
            button(_("Use"), "shop-use", item, 1, enabled=not ware.in_use),
            button(_("Put away"), "shop-use", item, 0, enabled=ware.in_use),
        ]
    label = _("Buy for {price}").format(price=price_tag(ware.price))
    route = "shop-buy-role" if shelf is Shelf.ROLE else "shop-buy"
    can_buy = not ware.owned and ware.price <= visit.balance
    return [button(label, route, item, ware.price, style=ButtonStyle.success, enabled=can_buy)]


def _preview(embed: discord.Embed, visit: Visit, shelf: Shelf, item: str) -> Upload | None:
    """The player's table with `item` tried on, just as this channel would draw it."""
    if shelf is Shelf.ROLE:
        return None
    player = visit.player._replace(**{shelf.value: item}) if item else visit.player  # type: ignore[arg-type]
    theme = visit.house.theme_in(visit.caller.room)
    if picture := round_picture(_SAMPLE, [visit.caller.name], theme, _("Preview"), [player]):
        embed.set_image(url=picture.url)
    return picture
