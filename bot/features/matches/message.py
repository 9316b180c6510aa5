"""Change a match's public message when no click is being answered."""

import logging
from contextlib import suppress

import discord

from bot.commands.ask import Ask, Host
from bot.commands.discord_errors import UNDELIVERED, is_malformed, why
from bot.features.table.message import presenter_of
from bot.views.screen import Screen

log = logging.getLogger(__name__)


def remember(ask: Ask, message: int) -> None:
    """The interaction that sent or clicked a message can edit it where the bot itself cannot."""
    ask.host.recent["match", message, 0] = ask.interaction


async def put_up(host: Host, channel: int, message: int, screen: Screen) -> int | None:
    """Edit the message, or post it if there is none. Return its id, or None to try again later."""
    own_calls = presenter_of(host).own_calls
    try:
        if not message:
            return await own_calls.post(channel, screen)
        await own_calls.edit(channel, message, screen)
    except UNDELIVERED as error:
        if is_malformed(error):
            raise
        log.info("A match's message is out of reach: %s", why(error))
        if interaction := host.recent.get(("match", message, 0)):
            with suppress(*UNDELIVERED):
                await interaction.followup.edit_message(message, **screen.to_edit())
                return message
        is_refused = isinstance(error, discord.HTTPException) and error.status < 429
        return message if is_refused or isinstance(error, ConnectionRefusedError) else None
    return message
