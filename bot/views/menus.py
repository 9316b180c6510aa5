"""Selects, whose ids bring a choice back to its handler as a button's do."""

from collections.abc import Iterable

import discord
from discord import SelectOption

from bot.views.screen import Control, control_id

MOST_OPTIONS = 25


def menu(prompt: str, options: Iterable[SelectOption], route: str, *arguments: object) -> Control:
    custom_id = control_id(route, *arguments)
    return discord.ui.Select(custom_id=custom_id, placeholder=prompt, options=list(options))
