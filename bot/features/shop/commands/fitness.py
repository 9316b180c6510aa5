"""Whether the bot may give a role. It is asked anew each time, since admins can change a role."""

import discord

from bot.casino.staff import server_house
from bot.commands.ask import Ask
from bot.features.shop.actions.buying import Visit
from bot.features.shop.actions.roles import Hindrance, UnfitRole
from bot.features.shop.views.shelves import ShownRole

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    view_guild_insights=True,
    pin_messages=True,
    mention_everyone=True,
)
_OFTEN_EVERYONES = discord.Permissions(mention_everyone=True, pin_messages=True)


def can_manage_roles(guild: discord.Guild | None) -> bool:
    return bool(guild and guild.me and guild.me.guild_permissions.manage_roles)


def can_reach(role: discord.Role) -> bool:
    return can_manage_roles(role.guild) and role.is_assignable()


def hindrance(guild: discord.Guild | None, role_id: int, staff_role: int) -> Hindrance | None:
    if guild is None:
        return Hindrance.NO_PERMISSION
    if (role := guild.get_role(role_id)) is None:
        return Hindrance.GONE
    found = {
        Hindrance.MANAGED: role.managed or role.is_default(),
        Hindrance.POWERFUL: _has_powers(role),
        Hindrance.STAFF: role_id == staff_role,
        Hindrance.NO_PERMISSION: not can_manage_roles(guild),
        Hindrance.TOO_HIGH: not can_reach(role),
    }
    return next((each for each, applies in found.items() if applies), None)


def _has_powers(role: discord.Role) -> bool:
    """A channel can give a role powers that the role itself does not list."""
    powers = _POWERS & ~(role.guild.default_role.permissions & _OFTEN_EVERYONES)
    by_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    return any(allowed.value & powers.value for allowed in (role.permissions, *by_channels))


def guild_of(ask: Ask) -> discord.Guild | None:
    return ask.host.get_guild(ask.caller.room.realm)


async def fit_role(ask: Ask, role_id: int) -> discord.Role:
    house, guild = await ask.host.database.read(server_house, ask.caller.room.realm), guild_of(ask)
    role = guild.get_role(role_id) if guild else None
    if (found := hindrance(guild, role_id, house.staff_role)) or role is None:
        raise UnfitRole(found or Hindrance.GONE)
    return role


def shown_role(ask: Ask, visit: Visit, role_id: int) -> ShownRole:
    guild = guild_of(ask)
    role = guild.get_role(role_id) if guild else None
    found = hindrance(guild, role_id, visit.house.staff_role)
    price, held = visit.role_prices.get(role_id, 0), role_id in ask.caller.roles
    return ShownRole(role_id, role.name if role else str(role_id), price, found, held)
