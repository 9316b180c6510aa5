"""Lists to choose from: selects, and an option's suggestions."""

from collections.abc import Iterable

import discord
from discord import SelectOption
from discord.app_commands import Choice

from bot.views.screen import LONGEST_REMARK, Control, clipped, control_id

MOST_OPTIONS = 25
_SEPARATOR = " · "


def menu(prompt: str, options: Iterable[SelectOption], route: str, *arguments: object) -> Control:
    custom_id, options = control_id(route, *arguments), list(options)
    for each in options:
        each.label = clipped(each.label, LONGEST_REMARK)
        each.description = each.description and clipped(each.description, LONGEST_REMARK)
    return discord.ui.Select(custom_id=custom_id, placeholder=prompt, options=options)


def suggestion(value: str, *remarks: str) -> Choice[str]:
    """An autocomplete choice whose label starts with its value, for `suggested` to read back."""
    return Choice(name=_SEPARATOR.join([value, *remarks])[:100], value=value)


def suggested(typed: str) -> str:
    """An option's value. A client sometimes submits the label of a suggestion in its place."""
    return typed.partition(_SEPARATOR)[0]
