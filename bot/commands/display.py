"""Keep each table's message on its newest state, however answers overtake each other."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord
from aiolimiter import AsyncLimiter

from bot.casino import sitting
from bot.casino.sitting import Change, TableState
from bot.commands.reply import UNDELIVERED, Reply, why
from bot.store.accounts import PERSONAL
from bot.store.database import Database, StoreDown
from bot.views.screen import Screen
from bot.views.table import call_screen, moved_screen, result_screen, table_screen

log = logging.getLogger(__name__)

# Discord allows a bot 50 calls a second. This lets through 10 at once and 40 a second after.
_BURST, _BURST_SECONDS = 10, 0.25

View = Callable[[TableState], Screen]


class Frame(NamedTuple):
    version: float
    view: View
    state: TableState


@dataclass
class Board:
    """The newest frame for each of a channel's messages, while any answer there is in flight."""

    frames: dict[int, Frame] = field(default_factory=dict)

    async def paint(
        self, message: int, frame: Frame, send: Callable[[Screen], Awaitable[object]]
    ) -> None:
        if frame.version > self.frames.setdefault(message, frame).version:
            self.frames[message] = frame
        painted = None
        # A newer frame that set out meanwhile may have landed first, and been overwritten.
        while painted is not self.frames[message]:
            painted = self.frames[message]
            try:
                await send(painted.view(painted.state))
            except discord.Forbidden:
                if not painted.state.room.can_attach:
                    raise
                room = painted.state.room._replace(can_attach=False)
                await send(painted.view(replace(painted.state, room=room)))


class Display:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._boards: WeakValueDictionary[int, Board] = WeakValueDictionary()
        self._pace = AsyncLimiter(_BURST, _BURST_SECONDS)
        # Where the bot is not a member, only an interaction's token reaches a live table.
        self._tokens: dict[int, discord.Webhook] = {}

    def board(self, channel: int) -> Board:
        return self._boards.setdefault(channel, Board())

    async def update(self, reply: Reply, change: Change) -> None:
        """Answer a click by redrawing the message that it was made on."""
        self._keep_token(reply, change.state)
        try:
            await self._paint(change.state, change.calls_the_queue, reply.update)
        except UNDELIVERED as error:
            log.warning("Could not answer a click, so editing the table directly: %s", why(error))
            await self.refresh(change.state.room.channel, change.calls_the_queue)
        else:
            if change.calls_the_queue:
                await self._adopt(change.state, await reply.publicly(call_screen(change.state)))

    async def post(self, reply: Reply, change: Change) -> None:
        """Answer with a new copy of the table, at the bottom of the channel."""
        self._keep_token(reply, change.state)
        view = call_screen if change.calls_the_queue else table_screen
        message = await reply.publicly(view(change.state))
        await self._adopt(change.state, message, strip=change.before.is_live)

    async def refresh(self, channel: int, calls_the_queue: bool = False) -> bool:
        """Redraw a table with no click to answer. False if its message is out of reach."""
        _held = self.board(channel)
        state = await self._database.read(sitting.look, channel)
        if state is None or not state.message:
            return False
        calling = calls_the_queue and state.table.window is not None
        try:
            await self._paint(state, calling, partial(self._edit, channel, state.message))
            if calling:
                await self._adopt(state, await self._send(channel, call_screen(state)))
        except UNDELIVERED as error:
            log.info("The table in channel %s is out of reach: %s", channel, why(error))
            return False
        finally:
            if not state.table.is_live:
                self._tokens.pop(channel, None)
        return True

    async def _paint(
        self, state: TableState, calling: bool, send: Callable[[Screen], Awaitable[object]]
    ) -> None:
        frame = Frame(state.table.version, result_screen if calling else table_screen, state)
        await self.board(state.room.channel).paint(state.message, frame, send)

    async def _adopt(self, posted: TableState, message: int, strip: bool = False) -> None:
        """Make `message` the table, catch it up, and take the buttons off a spare copy."""
        channel = posted.room.channel
        try:
            if not (adopted := await self._database.write(sitting.adopt, channel, message)):
                return
            spare, state = adopted
            if overtaken := state.table.version > posted.table.version:
                await self._paint(state, False, partial(self._edit, channel, state.message))
            if spare and (strip or overtaken or spare == message):
                frame = Frame(inf, moved_screen, state)
                await self.board(channel).paint(spare, frame, partial(self._edit, channel, spare))
        except (*UNDELIVERED, StoreDown) as error:
            # The table is on show, and the next click on it does what was left undone here.
            log.info("Could not tidy the table in channel %s: %s", channel, why(error))

    def _keep_token(self, reply: Reply, state: TableState) -> None:
        member = state.room.realm != PERSONAL and reply.interaction.app_permissions.view_channel
        if state.table.is_live and not member:
            self._tokens[state.room.channel] = reply.interaction.followup
        else:
            self._tokens.pop(state.room.channel, None)

    async def _edit(self, channel: int, message: int, screen: Screen) -> None:
        if token := self._tokens.get(channel):
            try:
                await token.edit_message(message, **screen.to_edit())
                return
            except discord.HTTPException as error:
                log.debug("A token could not edit the table: %s", why(error))
        async with self._pace:
            place = self._client.get_partial_messageable(channel)
            await place.get_partial_message(message).edit(**screen.to_edit())

    async def _send(self, channel: int, screen: Screen) -> int:
        if token := self._tokens.get(channel):
            return int((await token.send(**screen.to_send(), wait=True)).id)
        async with self._pace:
            place = self._client.get_partial_messageable(channel)
            return int((await place.send(**screen.to_send())).id)
