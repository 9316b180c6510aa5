"""The buttons of release 1.0, which name no table. Theirs has the channel's id."""

from bot.commands.ask import Ask
from bot.commands.handlers import route
from bot.features.table.actions import betting
from bot.features.table.commands import bets, moves
from engine.rebet import Step


@route("again")
async def again(ask: Ask) -> None:
    table_id = ask.caller.room.channel
    await bets.place(ask, table_id, lambda: ask.write(betting.repeat, table_id, None, Step.SAME))


@route("bet")
async def ask_bet(ask: Ask) -> None:
    await bets.open_form.handler(ask, ask.caller.room.channel)


@route("bet-form")
async def typed_bet(ask: Ask) -> None:
    await bets.submit_form.handler(ask, ask.caller.room.channel)


@route("deal")
async def deal(ask: Ask) -> None:
    await moves.deal_now.handler(ask, ask.caller.room.channel)


@route("leave")
async def leave(ask: Ask) -> None:
    await moves.leave_table.handler(ask, ask.caller.room.channel)
