"""The buttons for a player who has bet."""

from bot.commands.ask import Ask
from bot.commands.handlers import route
from bot.features.table.actions import play
from bot.features.table.commands.clicks import catching_up
from bot.features.table.message import show
from bot.features.table.views import bets
from engine.seat import Move


@route("move")
async def move(ask: Ask, code: str, chosen: Move) -> None:
    async with catching_up(ask, code):
        await show(ask.host, await ask.write(play.move, code, chosen), ask)


@route("table-deal")
async def deal_now(ask: Ask, table_id: int) -> None:
    async with catching_up(ask, table_id):
        await show(ask.host, await ask.write(play.deal, table_id), ask)


@route("table-leave")
async def leave_table(ask: Ask, table_id: int) -> None:
    async with catching_up(ask, table_id):
        await show(ask.host, await ask.write(play.leave, table_id), ask)


@route("take-back")
async def take_back(ask: Ask) -> None:
    note = ask.interaction.message
    await show(ask.host, await ask.write(play.take_back, note.id if note else 0))
    await ask.update(bets.taken_back())
