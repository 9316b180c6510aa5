"""Answer one interaction in time, however long its handler takes."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord

from bot.views.screen import Screen

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)
# Discord also says "bad request" to a sound one: an old message edited too often, an answer that
# a retry or another process has given, too many follow-ups, an archived thread.
_CIRCUMSTANCES = (30046, 40060, 40094, 50083)
# Discord allows 3 seconds, and the deferral itself has to travel there.
DEFER_AFTER = 1.5


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.saved = False
        """Whether its handler has committed anything."""
        self._thinking = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    async def privately(self, screen: Screen | str) -> None:
        screen = Screen(screen) if isinstance(screen, str) else screen
        if await self._is_first():
            await self.interaction.response.send_message(**screen.to_send(), ephemeral=True)
        elif self._thinking:
            self._thinking = False
            await self.interaction.edit_original_response(**screen.to_edit())
        else:
            await self.interaction.followup.send(**screen.to_send(), ephemeral=True)

    async def publicly(self, screen: Screen) -> int:
        """Post a message for the whole channel, and return its id."""
        if await self._is_first():
            sent = await self.interaction.response.send_message(**screen.to_send())
            return sent.message_id or (await self.interaction.original_response()).id
        # A follow-up would take the place of the private "thinking" line, and stay private.
        if thinking := self._thinking:
            await self.privately("…")
        message = await self.interaction.followup.send(**screen.to_send(), wait=True)
        if thinking:
            with suppress(*UNDELIVERED):
                await self.interaction.delete_original_response()
        return int(message.id)

    async def update(self, screen: Screen) -> None:
        """Replace the message that was clicked."""
        if await self._is_first():
            await self.interaction.response.edit_message(**screen.to_edit())
        else:
            await self.interaction.edit_original_response(**screen.to_edit())

    async def form(self, modal: discord.ui.Modal) -> None:
        """Discord takes a form only as the first answer, so do nothing slow before this."""
        await self._is_first()
        await self.interaction.response.send_modal(modal)

    async def suggest(self, choices: list[discord.app_commands.Choice[str]]) -> None:
        if await self._is_first():
            await self.interaction.response.autocomplete(choices)

    def close(self) -> None:
        self._timer.cancel()

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        return not self.interaction.response.is_done()

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        response = self.interaction.response
        try:
            if self.interaction.type is discord.InteractionType.autocomplete:
                await response.autocomplete([])
            elif self.interaction.message:
                await response.defer()
            else:
                # It is not known yet whether the answer is private, so assume that it is.
                await response.defer(ephemeral=True, thinking=True)
                self._thinking = True
        except UNDELIVERED as error:
            log.warning("Could not defer an interaction: %s", why(error))


def why(error: BaseException) -> str:
    """An error for the log. aiohttp's can quote a URL, which holds an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def is_malformed(error: BaseException) -> bool:
    """Whether Discord refused what we sent for what it is, which is a bug of ours."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status == 400 and error.code not in _CIRCUMSTANCES
