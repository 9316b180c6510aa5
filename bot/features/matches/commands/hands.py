"""The buttons and the form of a match's table. Its moves are those of any table."""

from bot.commands.ask import Ask
from bot.commands.handlers import route
from bot.features.matches.actions import hands
from bot.features.matches.actions.entering import MatchIsOver
from bot.features.matches.views.hands import bet_form, rules_screen
from bot.features.table.commands.clicks import catching_up
from bot.features.table.message import show
from bot.store import matches
from bot.views.amounts import in_english


@route("match-bet")
async def bet(ask: Ask, table_id: int, hand: int, amount: int) -> None:
    await _place(ask, table_id, hand, amount)


@route("match-form")
async def open_form(ask: Ask, table_id: int, hand: int) -> None:
    await ask.form(bet_form(table_id, hand))


@route("match-typed")
async def submit_form(ask: Ask, table_id: int, hand: int) -> None:
    await _place(ask, table_id, hand, in_english(ask.value()))


@route("match-rules")
async def rules(ask: Ask, match_id: int) -> None:
    if (match := await ask.host.database.read(matches.find, match_id)) is None:
        raise MatchIsOver
    await ask.privately(rules_screen(match))


async def _place(ask: Ask, table_id: int, hand: int, wanted: int | str) -> None:
    async with catching_up(ask, table_id):
        await show(ask.host, await ask.write(hands.bet, table_id, hand, wanted), ask)
