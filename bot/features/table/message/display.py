"""Keep each table's message on its newest state, however answers overtake each other."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import partial
from math import inf
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.casino import sitting
from bot.casino.sitting import Change, TableState
from bot.commands.reply import UNDELIVERED, Reply, is_malformed, why
from bot.features.table.message.courier import Courier, may_pass_as_text
from bot.features.table.views.table import (
    call_screen,
    moved_screen,
    result_screen,
    table_screen,
    version_shown,
)
from bot.store.db.database import Database, StoreDown
from bot.store.realms import PERSONAL
from bot.views.screen import Screen

log = logging.getLogger(__name__)


class Face(IntEnum):
    """What a message makes of a table's state. Of two for one version, the later here wins."""

    TABLE = auto()
    RESULT = auto()
    """The betting window has gone to a new message."""
    WINDOW = auto()
    """It could not, and is back."""
    MOVED = auto()


_VIEWS = {Face.RESULT: result_screen, Face.MOVED: moved_screen}


class Frame(NamedTuple):
    version: float
    face: Face
    state: TableState

    def draw(self) -> Screen:
        return _VIEWS.get(self.face, table_screen)(self.state)


@dataclass
class Frames:
    """The newest frame for each of a channel's messages, while any answer there is in flight."""

    frames: dict[int, Frame] = field(default_factory=dict)

    async def paint(
        self, message: int, frame: Frame, send: Callable[[Screen], Awaitable[object]]
    ) -> None:
        newest = self.frames.setdefault(message, frame)
        if (frame.version, frame.face) >= (newest.version, newest.face):
            self.frames[message] = frame
        painted = None
        # A newer frame that set out meanwhile may have landed first, and been overwritten.
        while painted is not self.frames[message]:
            painted = self.frames[message]
            screen = painted.draw()
            try:
                await send(screen)
            except discord.Forbidden as error:
                if not may_pass_as_text(error, screen):
                    raise
                await send(screen.without_picture())


class Display:
    def __init__(self, courier: Courier, database: Database) -> None:
        self._courier, self._database = courier, database
        self._boards: WeakValueDictionary[int, Frames] = WeakValueDictionary()

    def board(self, channel: int) -> Frames:
        return self._boards.setdefault(channel, Frames())

    async def update(self, reply: Reply, change: Change) -> None:
        """Answer a click by redrawing the message that it was made on."""
        self._keep_token(reply, change.state)
        face = Face.RESULT if change.calls_the_queue else Face.TABLE
        try:
            await self._paint(change.state, face, reply.update)
        except UNDELIVERED as error:
            log.warning("Could not answer a click, so editing the table directly: %s", why(error))
            await self.refresh(change.state.room.channel, change.calls_the_queue)
        else:
            if change.calls_the_queue:
                await self._call_the_queue(change.state, reply.publicly, reply.update)

    async def post(self, reply: Reply, change: Change) -> None:
        """Answer with a new copy of the table, at the bottom of the channel."""
        self._keep_token(reply, change.state)
        view = call_screen if change.calls_the_queue else table_screen
        screen = view(change.state)
        try:
            message = await reply.publicly(screen)
        except UNDELIVERED as error:
            # Chips may be staked and a clock running, so the table must show somehow.
            log.warning("Could not answer with the table, so posting it directly: %s", why(error))
            message = await _landed(reply, change.state) or await self._courier.send(
                change.state.room.channel, screen
            )
        await self._adopt(change.state, message, strip=change.before.is_live)

    async def refresh(self, channel: int, calls_the_queue: bool = False) -> bool:
        """Redraw a table with no click to answer. False if its message is out of reach."""
        _held = self.board(channel)
        try:
            state = await self._database.read(sitting.look, channel)
        except StoreDown as error:  # What led here was saved, so nobody may hear that it was not.
            log.warning("Could not redraw the table in channel %s: %s", channel, error)
            return False
        if state is None or not state.message:
            return False
        calling = calls_the_queue and state.table.window is not None
        try:
            edit = partial(self._courier.edit, channel, state.message)
            await self._paint(state, Face.RESULT if calling else Face.TABLE, edit)
            if calling:
                await self._call_the_queue(state, partial(self._courier.send, channel), edit)
        except UNDELIVERED as error:
            if is_malformed(error):
                raise
            log.info("The table in channel %s is out of reach: %s", channel, why(error))
            return False
        finally:
            if not state.table.is_live:
                self._courier.drop_token(channel)
        return True

    async def _paint(
        self, state: TableState, face: Face, send: Callable[[Screen], Awaitable[object]]
    ) -> None:
        frame = Frame(state.table.version, face, state)
        await self.board(state.room.channel).paint(state.message, frame, send)

    async def _call_the_queue(
        self,
        state: TableState,
        post: Callable[[Screen], Awaitable[int]],
        edit: Callable[[Screen], Awaitable[object]],
    ) -> None:
        """Open the betting window in a new message, or failing that, in the old one."""
        try:
            message = await post(call_screen(state))
        except UNDELIVERED as error:
            log.info("Could not post in channel %s: %s", state.room.channel, why(error))
            await self._paint(state, Face.WINDOW, edit)
        else:
            await self._adopt(state, message)

    async def _adopt(self, posted: TableState, message: int, strip: bool = False) -> None:
        """Make `message` the table, catch it up, and take the buttons off a spare copy."""
        channel = posted.room.channel
        try:
            if not (adopted := await self._database.write(sitting.adopt, channel, message)):
                return
            spare, state = adopted
            if overtaken := state.table.version > posted.table.version:
                await self._paint(
                    state, Face.TABLE, partial(self._courier.edit, channel, state.message)
                )
            if spare and (strip or overtaken or spare == message):
                frame = Frame(inf, Face.MOVED, state)
                await self.board(channel).paint(
                    spare, frame, partial(self._courier.edit, channel, spare)
                )
        except (*UNDELIVERED, StoreDown) as error:
            # The table is on show, and the next click on it does what was left undone here.
            log.info("Could not tidy the table in channel %s: %s", channel, why(error))

    def _keep_token(self, reply: Reply, state: TableState) -> None:
        interaction, room = reply.interaction, state.room
        if state.table.is_live:
            member = room.realm != PERSONAL and interaction.app_permissions.view_channel
            self._courier.keep_token(room.channel, state.message, interaction.followup, member)
        else:
            self._courier.drop_token(room.channel)


async def _landed(reply: Reply, state: TableState) -> int | None:
    """The table's message, if it was posted after all: unacknowledged, or by another process."""
    with suppress(*UNDELIVERED):
        message = await reply.interaction.original_response()
        clicked = reply.interaction.message
        is_new = not clicked or clicked.id != message.id
        if is_new and (version_shown(message) or 0) >= state.table.version:
            return message.id
    return None
