"""`/blackjack`, and the buttons that play the game."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from discord import app_commands

from bot.casino import sitting
from bot.casino.sitting import Change
from bot.commands.ask import Ask
from bot.commands.handlers import answers, route, suggests
from bot.features.table.actions import play
from bot.features.table.actions.play import Placed, Usual
from bot.features.table.message import show
from bot.features.table.views import bets
from bot.views.amounts import in_english
from bot.views.menus import suggested
from bot.views.refusals import explain
from bot.views.screen import Screen
from bot.views.words import N_
from engine.refusals import Refusal
from engine.seat import Move
from engine.table import AlreadyPlaying, Outdated, RoundIsOver, TableFull


@suggests
async def suggest_bets(ask: Ask, typed: str) -> list[app_commands.Choice[str]]:
    return bets.suggestions(typed, await ask.read(play.budget))


@app_commands.command(description=N_("Play a hand of blackjack"))
@app_commands.describe(
    bet=N_("How many chips, such as 50, 1.5k, half or free. The table minimum if left out"),
    wait=N_("Hold the deal for 15 seconds, so that friends can join"),
)
@app_commands.autocomplete(bet=suggest_bets)
@answers
async def blackjack(ask: Ask, bet: str = "", wait: bool = False) -> None:
    try:
        placed = await ask.write(play.bet, in_english(suggested(bet)) or Usual.MINIMUM, wait)
    except (AlreadyPlaying, TableFull) as refusal:
        if (state := await ask.host.database.read(sitting.look, ask.caller.room.channel)) is None:
            raise
        note = Screen(explain(refusal)) if isinstance(refusal, TableFull) else None
        await show(ask.host, Change(state.table, state), ask, note)
    else:
        await _show_bet(ask, placed)


@route("again")
async def again(ask: Ask) -> None:
    async with _catching_up(ask):
        await _show_bet(ask, await ask.write(play.bet, Usual.LAST))


@route("bet")
async def ask_bet(ask: Ask) -> None:
    await ask.form(bets.bet_form())


@route("bet-form")
async def typed_bet(ask: Ask) -> None:
    async with _catching_up(ask):
        await _show_bet(ask, await ask.write(play.bet, in_english(ask.value())))


@route("move")
async def move(ask: Ask, code: str, chosen: Move) -> None:
    async with _catching_up(ask):
        await show(ask.host, await ask.write(play.move, code, chosen), ask)


@route("deal")
async def deal(ask: Ask) -> None:
    async with _catching_up(ask):
        await show(ask.host, await ask.write(play.deal), ask)


@route("leave")
async def leave(ask: Ask) -> None:
    async with _catching_up(ask):
        await show(ask.host, await ask.write(play.leave), ask)


@route("take-back")
async def take_back(ask: Ask) -> None:
    await show(ask.host, await ask.write(play.leave))
    await ask.update(bets.taken_back())


async def _show_bet(ask: Ask, placed: Placed) -> None:
    await show(ask.host, placed.change, ask, bets.bet_note(placed))


@asynccontextmanager
async def _catching_up(ask: Ask) -> AsyncIterator[None]:
    """A refused click on a table that has moved on redraws it, so no message stays stale."""
    clicked = ask.interaction.message
    if clicked and not ask.caller.message and not clicked.flags.ephemeral:
        # Release 1.0 kept the version in the embed, which a moderator can have removed.
        ask.caller = replace(ask.caller, message=clicked.id, seen=sys.maxsize)
    try:
        yield
    except Refusal as refusal:
        caller = ask.caller
        state = await ask.host.database.read(sitting.look, caller.room.channel)
        if state is None or caller.message < max(state.message, 1):
            raise
        outdated = isinstance(refusal, Outdated)
        if not outdated and caller.seen >= state.table.version:
            raise
        state = replace(state, message=caller.message)
        await show(ask.host, Change(state.table, state), ask)
        if not outdated and not isinstance(refusal, RoundIsOver):
            raise
