"""The one fallback for pictures and files: a screen whose upload is refused goes again as text."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord
from cachetools import TTLCache

from bot.commands.discord_errors import UPLOADS_BLOCKED, may_be_the_upload, why
from bot.views.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

_BLOCKED_FOR, _MOST_SERVERS = 60, 10_000


class Uploads:
    def __init__(self) -> None:
        # Discord bans an address that collects too many refusals, and each also delays an answer.
        self._blocked: TTLCache[int, bool] = TTLCache(
            _MOST_SERVERS, _BLOCKED_FOR, timer=lambda: discord.utils.utcnow().timestamp()
        )

    async def send(self, guild: int, screen: Screen, call: Callable[[Screen], Awaitable[T]]) -> T:
        if screen.upload and guild not in self._blocked:
            try:
                return await call(screen)
            except discord.HTTPException as error:
                if not may_be_the_upload(error):
                    raise
                log.info("Discord refused an upload, so it goes as text: %s", why(error))
                if guild and error.code == UPLOADS_BLOCKED:
                    self._blocked[guild] = True
        return await call(screen.without_picture() if screen.upload else screen)
