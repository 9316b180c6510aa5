"""`/blackjack`, and the buttons that play the game."""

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
from bot.features.table.views import bets
from bot.views.amounts import in_english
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
        placed = await ask.write(play.bet, in_english(bet) or Usual.MINIMUM, wait)
    except AlreadyPlaying:
        if not await _post_again(ask):
            raise
    except TableFull:
        if not await ask.host.display.refresh(ask.caller.room.channel):
            await _post_again(ask)
        raise
    else:
        await _show_bet(ask, placed)


async def _post_again(ask: Ask) -> bool:
    if state := await ask.host.database.read(sitting.look, ask.caller.room.channel):
        await ask.host.display.post(ask, Change(state.table, state))
    return state is not None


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
        await _show(ask, await ask.write(play.move, code, chosen))


@route("deal")
async def deal(ask: Ask) -> None:
    async with _catching_up(ask):
        await _show(ask, await ask.write(play.deal))


@route("leave")
async def leave(ask: Ask) -> None:
    async with _catching_up(ask):
        await _show(ask, await ask.write(play.leave))


@route("take-back")
async def take_back(ask: Ask) -> None:
    await ask.write(play.leave)
    await ask.update(bets.taken_back())
    await ask.host.display.refresh(ask.caller.room.channel)


async def _show_bet(ask: Ask, placed: Placed) -> None:
    change, note = placed.change, bets.bet_note(placed)
    if note and change.before.running and ask.caller.message != change.state.message:
        # The round belongs to others: leave their table where it is.
        await ask.privately(note)
        if not await ask.host.display.refresh(change.state.room.channel):
            await ask.host.display.post(ask, change)
        return
    await _show(ask, change)
    if note:
        await ask.privately(note)


async def _show(ask: Ask, change: Change) -> None:
    """Show a change where the player will see it: in place, or else at the bottom."""
    display, state, clicked = ask.host.display, change.state, ask.caller.message
    if clicked and clicked == state.message:
        await display.update(ask, change)
    elif (
        clicked
        and change.before.is_live
        and await display.refresh(state.room.channel, change.calls_the_queue)
    ):
        await ask.privately(bets.table_is_at(state))
    else:
        await display.post(ask, change)


@asynccontextmanager
async def _catching_up(ask: Ask) -> AsyncIterator[None]:
    """A refused click on a table that has moved on redraws it, so no message stays stale."""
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
        await ask.host.display.update(ask, Change(state.table, state))
        if not outdated and not isinstance(refusal, RoundIsOver):
            raise
