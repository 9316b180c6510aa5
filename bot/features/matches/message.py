"""Change a match's public message when no click is being answered."""

import logging
from collections.abc import Callable

import discord

from bot.commands.ask import Ask, Host
from bot.commands.discord_errors import UNDELIVERED, is_automod, is_malformed, why
from bot.features.table.message import presenter_of
from bot.views.screen import Screen

log = logging.getLogger(__name__)

_SENT, _CLICKED = range(2)


def remember(ask: Ask, message: int) -> None:
    """The interaction that sent or clicked a message can edit it where the bot itself cannot."""
    clicked = ask.interaction.message
    how = _CLICKED if clicked and clicked.id == message else _SENT
    ask.host.recent["match", message, how] = ask.interaction


async def edit_or_post(
    host: Host,
    channel: int,
    message: int,
    screen: Screen,
    nameless: Callable[[], Screen] | None = None,
) -> int | None:
    """Edit the message, or post it if there is none. Return its id, or None to try again later.

    `nameless` draws it without players' names, in case AutoMod blocks one.
    """
    own_calls = presenter_of(host).own_calls
    try:
        if not message:
            return await own_calls.post(channel, screen)
        await own_calls.edit(channel, message, screen)
    except UNDELIVERED as error:
        if is_malformed(error):
            raise
        if nameless and is_automod(error):
            return await edit_or_post(host, channel, message, nameless())
        log.info("A match's message is out of reach: %s", why(error))
        may_pass = not _is_refusal(error)
        # A click that was answered with a new message may have lost its hold on this one.
        held = [host.recent.get(("match", message, how)) for how in (_SENT, _CLICKED)]
        for interaction in filter(None, held):
            try:
                await interaction.followup.edit_message(message, **screen.to_edit())
                return message
            except UNDELIVERED as second:
                may_pass = may_pass or not _is_refusal(second)
        return None if may_pass else message
    return message


def _is_refusal(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status < 429
    return isinstance(error, ConnectionRefusedError)
