"""The panel's pages that apply to the server or to one channel: Rules, Table and Look."""

from collections.abc import Collection

import discord
from discord import ButtonStyle, ChannelType, SelectOption

from bot.casino.house import House
from bot.features.admin.actions.house_settings import PanelState, Scope
from bot.features.admin.views.panel import Page, mention_channels, panel
from bot.pictures.themes import Theme
from bot.views.menus import MOST_OPTIONS, menu
from bot.views.rule_menus import rule_menus
from bot.views.rule_words import (
    bets_in_words,
    clock_in_words,
    edge_in_words,
    rules_in_words,
    rules_name,
)
from bot.views.screen import Control, Row, Screen, button, control_id
from bot.views.words import LANGUAGES, N_, _, chips

_CLOCKS = (15, 20, 30, 45, 60, 90, 120)
_WIDE_SPREAD = 4
"""From this many times the minimum, the maximum bet lets a counter outweigh the bad rounds."""
_THEMES = {
    Theme.CLASSIC: N_("Classic green felt"),
    Theme.MIDNIGHT: N_("Midnight blue felt"),
    Theme.BURGUNDY: N_("Burgundy felt"),
    Theme.CONTRAST: N_("High contrast, with four suit colours"),
}
_PLAYABLE = [ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice]


def choices(setting: str) -> dict[object, str]:
    """The values that a select offers for one of `House`'s fields, and their labels."""
    clock = _("{seconds} seconds a move")
    menus: dict[str, dict[object, str]] = {
        "move_seconds": {seconds: clock.format(seconds=seconds) for seconds in _CLOCKS},
        "theme": {**{theme.value: _(_THEMES[theme]) for theme in Theme}, None: _("Text only")},
        "language": dict(
            [(None, _("A Community's own, or that of whoever opens the table")), *LANGUAGES.items()]
        ),
    }
    return menus.get(setting, {})


def rules_page(settings: PanelState, edge: float, rule: str | None) -> Screen:
    """With a `rule`, a third select offers its values."""
    scope, rules = settings.scope, settings.house.rules
    rows = rule_menus(rules, rule, "casino", scope)
    sections = {
        _("House rules: {name}").format(name=rules_name(rules)): rules_in_words(rules),
        _("House edge"): "\n".join([edge_in_words(edge), *_countable(settings.house)]),
    }
    return panel(settings, Page.RULES, sections, rows)


def table_page(settings: PanelState, existing: Collection[int]) -> Screen:
    """`existing` are the server's channels: a select cannot show one that has been deleted."""
    scope, house = settings.scope, settings.house
    sections = {
        _("Bets"): "\n".join([bets_in_words(house.bets), *out_of_reach(house), *_countable(house)]),
        _("Clock"): clock_in_words(house.move_seconds),
        _("Hints"): _("On") if house.hints else _("Off"),
        _("Tables"): _("One shared table in a channel.")
        if house.shared
        else _("Each player gets a table at once, and friends can join it."),
        _("Where to play"): mention_channels(house.channels, MOST_OPTIONS) or _("Every channel"),
        _("This table"): _("Closed.")
        if settings.closed
        else _("Open. If you close it, hands in play finish and waiting bets go back."),
    }
    hints = _("Turn hints off") if house.hints else _("Turn hints on")
    sharing = _("Give each player a table") if house.shared else _("Use one shared table")
    buttons = [
        button(_("Bet range…"), "casino-bets", scope, house.bets.low, house.bets.high),
        button(hints, "casino-hints", scope, int(not house.hints)),
        button(sharing, "casino-shared", scope, int(not house.shared)),
        button(_("Reopen this table"), "casino-close", scope, 0, style=ButtonStyle.success)
        if settings.closed
        else button(_("Close this table"), "casino-close", scope, 1, style=ButtonStyle.danger),
    ]
    rows: list[Row] = [[_chooser(settings, Page.TABLE, "move_seconds", _("Clock"))]]
    if scope is Scope.SERVER:
        rows.append([_channels([each for each in house.channels if each in existing])])
        if house.channels:
            buttons.append(button(_("Allow every channel"), "casino-everywhere"))
    return panel(settings, Page.TABLE, sections, [*rows, buttons])


def look_page(settings: PanelState) -> Screen:
    house = settings.house
    private = _("Private answers follow each player's own language.")
    sections = {
        _("Picture"): choices("theme").get(house.theme, "?"),
        _("The table's language"): f"{choices('language').get(house.language, '?')}\n{private}",
    }
    rows = [
        [_chooser(settings, Page.LOOK, "theme", _("Picture"))],
        [_chooser(settings, Page.LOOK, "language", _("The table's language"))],
    ]
    return panel(settings, Page.LOOK, sections, rows)


def out_of_reach(house: House) -> list[str]:
    """A warning, not a refusal: a room for high rollers is meant to be out of reach at first."""
    line = _("⚠️ New players start with {chips} chips, less than the minimum bet.")
    short = house.starting_chips < house.bets.low
    return [line.format(chips=chips(house.starting_chips))] if short else []


def _countable(house: House) -> list[str]:
    line = _(
        "⚠️ A lasting shoe with a wide bet range lets card counters win: in Vegas, about 2% on the "
        "rounds that they pick."
    )
    is_wide = house.bets.high >= _WIDE_SPREAD * house.bets.low
    return [line] if house.rules.penetration and is_wide else []


def _chooser(settings: PanelState, page: Page, setting: str, prompt: str) -> Control:
    current = getattr(settings.house, setting)
    options = (
        SelectOption(label=label, value=str(value), default=value == current)
        for value, label in choices(setting).items()
    )
    return menu(prompt, options, "casino-choose", settings.scope, page, setting)


def _channels(allowed: list[int]) -> Control:
    return discord.ui.ChannelSelect(
        custom_id=control_id("casino-channels"),
        placeholder=_("Allow play only in…"),
        channel_types=_PLAYABLE,
        min_values=0,
        max_values=MOST_OPTIONS,
        default_values=[discord.Object(channel) for channel in allowed],
    )
