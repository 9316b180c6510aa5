"""The frame of the admins' panel: its tabs, whom it applies to, and what just happened."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from discord import ButtonStyle

from bot.features.admin.actions import house_settings
from bot.features.admin.actions.house_settings import Edit, PanelState, Scope
from bot.views.refusals import explain
from bot.views.screen import Row, Screen, button, embed_of
from bot.views.words import _, chips
from engine.chips import MOST_CHIPS
from engine.rules import BadRule

_MOST_LISTED = 10


class Page(StrEnum):
    RULES = "rules"
    TABLE = "table"
    LOOK = "look"
    CHIPS = "chips"


def panel(
    settings: PanelState, page: Page, sections: Mapping[str, str], rows: Sequence[Row]
) -> Screen:
    whole = settings.scope is Scope.SERVER
    title = _("Casino: whole server") if whole else _("Casino: this channel only")
    embed = embed_of(title, sections, _reach(settings, page))
    scopes = [] if page is Page.CHIPS else [_scopes(settings, page)]
    return Screen(embed=embed, rows=[_tabs(settings.scope, page), *rows, *scopes])


def not_a_member(screen: Screen, invite: str) -> Screen:
    """The page, with a warning for a server that has added the commands without the bot."""
    text = _(
        "This server added my commands without the `bot` scope. Play works, but I can't update a "
        "table after 15 minutes, and the server's chips are deleted after 30 days without a round. "
        "[Add me again]({link}) to fix both."
    )
    embed = screen.embed and screen.embed.copy().insert_field_at(
        0, name=_("⚠️ I'm not a member here"), value=text.format(link=invite), inline=False
    )
    return replace(screen, embed=embed)


def saved(edit: Edit) -> str:
    return _("✅ Saved. It applies from the next round.") if edit.next_round else _("✅ Saved.")


def not_saved(reason: str) -> str:
    return _("⚠️ Nothing changed. {reason}").format(reason=reason)


def mention_channels(channels: Sequence[int], most: int) -> str:
    listed = " ".join(f"<#{channel}>" for channel in channels[:most])
    return f"{listed} +{len(channels) - most}" if len(channels) > most else listed


def _reach(settings: PanelState, page: Page) -> str | None:
    if page is Page.CHIPS:
        return _("A player has one wallet in the whole server.")
    if settings.scope is Scope.SERVER:
        line = _("These channels have settings of their own, which come first: {channels}")
        channels = mention_channels(settings.customised, _MOST_LISTED)
        return line.format(channels=channels) if channels else None
    if settings.channel in settings.customised:
        line = _("{channel} has settings of its own. The rest follow the server's.")
    else:
        line = _(
            "{channel} follows the server. What you change here applies to it and its threads."
        )
    return line.format(channel=f"<#{settings.channel}>")


def _tabs(scope: Scope, shown: Page) -> Row:
    names = {
        Page.RULES: _("Rules"),
        Page.TABLE: _("Table"),
        Page.LOOK: _("Look"),
        Page.CHIPS: _("Chips"),
    }
    styles = {shown: ButtonStyle.primary}
    return [
        button(name, "casino", scope, page, style=styles.get(page, ButtonStyle.secondary))
        for page, name in names.items()
    ]


def _scopes(settings: PanelState, page: Page) -> Row:
    if settings.scope is Scope.SERVER:
        return [button(_("Settings for this channel"), "casino", Scope.CHANNEL, page)]
    has_own = settings.channel in settings.customised
    return [
        button(_("Settings for the server"), "casino", Scope.SERVER, page),
        button(_("Follow the server again"), "casino-inherit", page, enabled=has_own),
    ]


@explain.register
def _not_admin(refusal: house_settings.NotAdmin) -> str:
    return _("`/casino` takes the **Manage Server** permission, in a server that has added me.")


@explain.register
def _not_offered(refusal: house_settings.NotOffered | BadRule) -> str:
    return _("That choice is no longer offered. Open `/casino` again.")


@explain.register
def _too_many(refusal: house_settings.TooManyChips) -> str:
    return _("That's too many chips. The most is {chips}.").format(chips=chips(MOST_CHIPS))


@explain.register
def _reversed(refusal: house_settings.BetsReversed) -> str:
    line = _("The minimum bet, {low}, is above the maximum, {high}.")
    return line.format(low=chips(refusal.low), high=chips(refusal.high))
