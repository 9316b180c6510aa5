"""Lists to choose from: selects, and an option's suggestions."""

from collections.abc import Iterable

import discord
from discord import SelectOption
from discord.app_commands import Choice

from bot.views.screen import Control, control_id

MOST_OPTIONS = 25
_SEPARATOR = " · "


def menu(prompt: str, options: Iterable[SelectOption], route: str, *arguments: object) -> Control:
    custom_id = control_id(route, *arguments)
    return discord.ui.Select(custom_id=custom_id, placeholder=prompt, options=list(options))


def suggestion(value: str, *remarks: str) -> Choice[str]:
    """An autocomplete choice whose label starts with its value, for `suggested` to read back."""
    return Choice(name=_SEPARATOR.join([value, *remarks])[:100], value=value)


def suggested(typed: str) -> str:
    """An option's value. A client sometimes submits the label of a suggestion in its place."""
    return typed.partition(_SEPARATOR)[0]
