"""Notice which servers the bot has left, and purge them when their time is up."""

import logging

import discord

from bot.commands.ask import Host, now
from bot.commands.background import wait_until_idle
from bot.commands.handlers import chore, listener
from bot.features.privacy.actions import leaving
from bot.store import departures
from bot.store.db.database import StoreDown

log = logging.getLogger(__name__)


@listener("on_guild_remove")
async def removed(host: Host, guild: discord.Guild) -> None:
    await _follow(host, guild.id)


@listener("on_guild_join")
async def added(host: Host, guild: discord.Guild) -> None:
    await _follow(host, guild.id)


@chore(seconds=60 * 60)
async def purge_servers(host: Host) -> None:
    database = host.database
    # No event tells of what happened while the bot was offline.
    for guild, down_as_left in (await database.read(leaving.roll, host.served)).items():
        if down_as_left != (host.get_guild(guild) is None):
            await _note(host, guild)
    for guild in await database.read(leaving.due, host.served, now()):
        log.info("Purging server %s, which the bot has left", guild)
        while await database.write(leaving.purge, guild, now()):
            await wait_until_idle(host)


async def _follow(host: Host, guild: int) -> None:
    try:
        await _note(host, guild)
    except StoreDown as error:
        log.warning("Server %s is left for the next hourly check: %s", guild, error)


async def _note(host: Host, guild: int) -> None:
    if host.get_guild(guild) is None:
        await host.database.write(departures.note, guild, now())
    else:
        await host.database.write(departures.cancel, guild)
