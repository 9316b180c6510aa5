"""Calls that answer no click: paced under Discord's limit, and not repeated where refused.

Discord bans an address that collects too many refusals, so each one is remembered.
"""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord
from aiolimiter import AsyncLimiter
from cachetools import TTLCache

from bot.commands.reply import why
from bot.store.tables import Shards
from bot.views.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

# Discord allows a bot 50 calls a second, over all of its processes.
_A_SECOND, _BURST = 40, 8
_SHUNNED_FOR, _MOST_SHUNNED = 600, 20_000
_NEW_MESSAGE = 0
_MISSING_PERMISSIONS, _THREAD_ARCHIVED = 50013, 50083


class OutOfReach(ConnectionRefusedError):
    """Discord refused this call a short while ago, so it was not made."""


def may_pass_as_text(error: discord.HTTPException, screen: Screen) -> bool:
    return error.code == _MISSING_PERMISSIONS and screen.upload is not None


class Courier:
    def __init__(self, client: discord.Client, served: Shards) -> None:
        self._client = client
        share = len(served.ids) / served.total if served.ids and served.total else 1
        burst = max(1, _BURST * share)
        self._pace = AsyncLimiter(burst, burst / (_A_SECOND * share))
        self._tokens: dict[int, discord.Webhook] = {}
        self._refused: TTLCache[tuple[int, int], bool] = TTLCache(
            _MOST_SHUNNED, _SHUNNED_FOR, timer=lambda: discord.utils.utcnow().timestamp()
        )

    def keep_token(self, channel: int, message: int, token: discord.Webhook, member: bool) -> None:
        """Where the bot cannot call in its own name, only an interaction's token reaches."""
        if member and (channel, message) not in self._refused:
            self.drop_token(channel)
        else:
            self._tokens[channel] = token

    def drop_token(self, channel: int) -> None:
        self._tokens.pop(channel, None)

    async def edit(self, channel: int, message: int, screen: Screen) -> None:
        async def as_the_bot() -> None:
            place = self._client.get_partial_messageable(channel)
            await place.get_partial_message(message).edit(**screen.to_edit())

        async def by_token(token: discord.Webhook) -> None:
            await token.edit_message(message, **screen.to_edit())

        try:
            await self._call(channel, message, screen, by_token, as_the_bot)
        except aiohttp.ClientConnectionError:  # An edit made twice does no harm.
            await self._call(channel, message, screen, by_token, as_the_bot)

    async def send(self, channel: int, screen: Screen) -> int:
        async def as_the_bot() -> int:
            place = self._client.get_partial_messageable(channel)
            return int((await place.send(**screen.to_send())).id)

        async def by_token(token: discord.Webhook) -> int:
            return int((await token.send(**screen.to_send(), wait=True)).id)

        try:
            return await self._call(channel, _NEW_MESSAGE, screen, by_token, as_the_bot)
        except discord.Forbidden as error:
            if not may_pass_as_text(error, screen):
                raise
            return await self.send(channel, screen.without_picture())

    async def _call(
        self,
        channel: int,
        message: int,
        screen: Screen,
        by_token: Callable[[discord.Webhook], Awaitable[T]],
        as_the_bot: Callable[[], Awaitable[T]],
    ) -> T:
        if token := self._tokens.get(channel):
            try:
                return await by_token(token)
            except discord.HTTPException as error:
                log.debug("A token could not reach the table: %s", why(error))
                if _is_final(error, screen) and self._tokens.get(channel) is token:
                    self.drop_token(channel)
        if (channel, message) in self._refused:
            raise OutOfReach
        try:
            async with self._pace:
                return await as_the_bot()
        except discord.HTTPException as error:
            if _is_final(error, screen):
                self._refused[channel, message] = True
            raise


def _is_final(error: discord.HTTPException, screen: Screen) -> bool:
    refused = error.status in (401, 403, 404) or error.code == _THREAD_ARCHIVED
    return refused and not may_pass_as_text(error, screen)
