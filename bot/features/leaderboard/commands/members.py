"""Ask Discord whether the players about to be shown are still members.

Hearing that a member left takes a privileged intent. Asking after one by id does not.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.commands.ask import Host, now
from bot.commands.discord_errors import UNDELIVERED
from bot.features.leaderboard.actions.boards import BoardPage, Sighting, note_sightings
from bot.features.leaderboard.actions.seasons import Podium
from bot.store.accounts import Player

Ranking = TypeVar("Ranking", BoardPage, Podium)

LOOK_UP_SECONDS = 1.0
"""The longest that a board waits to hear who is still a member. The rest are asked next time."""

_UNKNOWN_MEMBER_OR_USER = (10007, 10013)


async def of_members(host: Host, read: Callable[[], Awaitable[Ranking]]) -> Ranking:
    """Read a ranking until all who are on it are known to be members, or the time is up."""
    shown = await read()
    guild, clock = host.get_guild(shown.board.realm), asyncio.get_running_loop().time
    deadline = clock() + LOOK_UP_SECONDS
    # Whoever has left makes room on the page for somebody else, who may have left too.
    while guild and shown.unconfirmed and (left := deadline - clock()) > 0:
        look_ups = [asyncio.create_task(_look_up(guild, each)) for each in shown.unconfirmed]
        answered, late = await asyncio.wait(look_ups, timeout=left)
        for look_up in late:
            look_up.cancel()
        seen = [each.result() for each in answered]
        await host.database.write(note_sightings, shown.board, seen, now())
        shown = await read()
    return shown


async def _look_up(guild: discord.Guild, player: Player) -> Sighting:
    try:
        return Sighting(player, name=(await guild.fetch_member(player.user_id)).display_name)
    except UNDELIVERED as error:
        return Sighting(player, has_left=getattr(error, "code", 0) in _UNKNOWN_MEMBER_OR_USER)
