"""Remove tables that have long been idle, or whose channel is gone."""

import discord

from bot.commands.ask import Host, now
from bot.commands.background import wait_until_idle
from bot.commands.handlers import chore, listener
from bot.features.table.actions import clearing
from bot.store import tables


@chore(seconds=60 * 60)
async def remove_idle_tables(host: Host) -> None:
    while await host.database.write(clearing.remove_idle, now()):
        await wait_until_idle(host)


@listener("on_guild_channel_delete")
async def channel_deleted(host: Host, channel: discord.abc.GuildChannel) -> None:
    await _clear(host, channel.id)


@listener("on_raw_thread_delete")
async def thread_deleted(host: Host, deleted: discord.RawThreadDeleteEvent) -> None:
    await _clear(host, deleted.thread_id)


async def _clear(host: Host, channel: int) -> None:
    for table_id in await host.database.read(tables.under, channel):
        await host.database.write(clearing.remove, table_id, now())
