"""The jobs that settle role purchases left open, and move the champion's role."""

import logging

import discord

from bot.casino.staff import server_house
from bot.commands.ask import Host, now
from bot.commands.discord_errors import UNDELIVERED, is_final, why
from bot.commands.handlers import chore
from bot.features.shop.actions import roles
from bot.features.shop.commands.fitness import can_reach, why_unfit
from bot.store import champions, purchases
from bot.store.champions import Handover, HandoverStep
from bot.store.purchases import RoleOrder

log = logging.getLogger(__name__)

GIVING_SECONDS = 20
"""The longest that a purchase waits for Discord to give its role."""
_ABANDONED_AFTER = 3 * GIVING_SECONDS


@chore(seconds=30)
async def settle_role_orders(host: Host) -> None:
    for order in await host.database.read(purchases.pending, host.served, now() - _ABANDONED_AFTER):
        if (given := await has_role(host, order)) is not None:
            await host.database.write(roles.settle, order, given, now())


async def has_role(host: Host, order: RoleOrder) -> bool | None:
    """None if Discord may answer later. Where it never will, the chips go back."""
    if (guild := host.get_guild(order.realm)) is None:
        return False
    if guild.unavailable:
        return None
    try:
        member = await guild.fetch_member(order.user_id)
    except UNDELIVERED as error:
        return False if isinstance(error, discord.HTTPException) and is_final(error) else None
    return member.get_role(int(order.purchase.item)) is not None


@chore(seconds=60)
async def follow_champions(host: Host) -> None:
    database = host.database
    for realm in await database.read(champions.behind, host.served):
        await database.write(roles.crown, realm, now())
    if await database.read(champions.has_forgotten):
        await database.write(champions.release_forgotten)
    for handover in await database.read(champions.due, host.served):
        if (holds := await _hand_over(host, handover)) is not None:
            await database.write(champions.finish, handover, holds)


async def _hand_over(host: Host, handover: Handover) -> bool | None:
    """Whether the member now holds the role. None if it has to be tried again."""
    if (guild := host.get_guild(handover.realm)) is None or guild.unavailable:
        return None
    if (role := guild.get_role(handover.role)) is None:
        return False
    giving = handover.step is HandoverStep.GIVE
    house = await host.database.read(server_house, handover.realm)
    # Discord bans an address that collects refusals, so no call is made that it would refuse.
    if not can_reach(role) or (giving and why_unfit(guild, role.id, house.staff_role)):
        return None
    try:
        member = await guild.fetch_member(handover.user_id)
        change = member.add_roles if giving else member.remove_roles
        await change(role, reason="The role follows the season's champion")
    except discord.NotFound:
        return False
    except UNDELIVERED as error:
        log.warning("Could not move the champion's role in %s: %s", guild.id, why(error))
        return None
    return giving
