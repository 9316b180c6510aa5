"""`/stats`, and the button that shows one's own to the channel."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.commands.ask import Ask
from bot.commands.handlers import answers, route
from bot.features.stats.actions import stats_of
from bot.features.stats.views import stats_screen
from bot.views.screen import Screen
from bot.views.words import N_


@app_commands.command(description=N_("See a player's results, and how much of them was luck"))
@app_commands.describe(player=N_("Whose stats to see. Your own if left out"))
@answers
async def stats(ask: Ask, player: discord.Member | discord.User | None = None) -> None:
    await ask.privately(await _screen(ask, player or ask.interaction.user))


@route("stats-share")
async def share(ask: Ask) -> None:
    await ask.publicly(replace(await _screen(ask, ask.interaction.user), rows=()))


async def _screen(ask: Ask, player: discord.Member | discord.User) -> Screen:
    found = await ask.read(stats_of, player.id, player.display_name)
    return await asyncio.to_thread(stats_screen, found)
