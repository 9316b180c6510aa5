"""`/leaderboard`, and the buttons that turn its pages."""

import asyncio

import discord
from discord import app_commands

from bot.casino.wallets import catch_up
from bot.commands.ask import Ask
from bot.commands.discord_errors import UNDELIVERED
from bot.commands.handlers import answers, route
from bot.features.leaderboard.actions import Sighting, note_sightings, page
from bot.features.leaderboard.views import ORDERS, leaderboard_screen
from bot.store.accounts import Player
from bot.store.boards import Order
from bot.views.screen import Screen
from bot.views.words import N_

LOOK_UP_SECONDS = 1.0
"""The longest that a board waits to hear who is still a member. The rest are asked next time."""

_UNKNOWN_MEMBER_OR_USER = (10007, 10013)


@app_commands.command(description=N_("See who leads this server, and your own rank"))
@app_commands.describe(by=N_("What to rank by. Chips if left out"))
@app_commands.choices(
    by=[app_commands.Choice(name=name, value=order.value) for order, name in ORDERS.items()]
)
@answers
async def leaderboard(ask: Ask, by: str = Order.CHIPS.value) -> None:
    await ask.publicly(await _screen(ask, Order(by), 1))


@route("board")
async def reorder(ask: Ask, owner: int, order: Order) -> None:
    await _turn(ask, owner, order, 1)


@route("board-page")
async def turn_page(ask: Ask, owner: int, order: Order, number: int) -> None:
    await _turn(ask, owner, order, number)


@route("board-me")
async def find_me(ask: Ask, owner: int, order: Order) -> None:
    await _turn(ask, owner, order, None)


async def _turn(ask: Ask, owner: int, order: Order, number: int | None) -> None:
    """A board shows its owner's rank, so anybody else gets a private one of their own."""
    screen = await _screen(ask, order, number)
    await (ask.update if ask.caller.user_id == owner else ask.privately)(screen)


async def _screen(ask: Ask, order: Order, number: int | None) -> Screen:
    """Hearing that a member left takes a privileged intent. Asking after one by id does not."""
    await ask.write(catch_up)
    shown, guild = await ask.read(page, order, number), ask.host.get_guild(ask.caller.room.realm)
    clock = asyncio.get_running_loop().time
    deadline = clock() + LOOK_UP_SECONDS
    # Whoever has left makes room on the page for somebody else, who may have left too.
    while guild and shown.unconfirmed and (left := deadline - clock()) > 0:
        look_ups = [asyncio.create_task(_look_up(guild, each)) for each in shown.unconfirmed]
        answered, late = await asyncio.wait(look_ups, timeout=left)
        for look_up in late:
            look_up.cancel()
        await ask.write(note_sightings, shown.board, [each.result() for each in answered])
        shown = await ask.read(page, order, number)
    return leaderboard_screen(shown, ask.caller.user_id)


async def _look_up(guild: discord.Guild, player: Player) -> Sighting:
    try:
        return Sighting(player, name=(await guild.fetch_member(player.user_id)).display_name)
    except UNDELIVERED as error:
        return Sighting(player, has_left=getattr(error, "code", 0) in _UNKNOWN_MEMBER_OR_USER)
