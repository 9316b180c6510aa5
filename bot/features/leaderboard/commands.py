"""`/leaderboard`, and the buttons that turn its pages."""

from discord import app_commands

from bot.casino.wallets import catch_up
from bot.commands.ask import Ask
from bot.commands.handlers import answers, route
from bot.features.leaderboard.actions import page
from bot.features.leaderboard.views import ORDERS, leaderboard_screen
from bot.store.boards import Order
from bot.views.words import N_


@app_commands.command(description=N_("See who leads this server, and your own rank"))
@app_commands.describe(by=N_("What to rank by. Chips if left out"))
@app_commands.choices(
    by=[app_commands.Choice(name=name, value=order.value) for order, name in ORDERS.items()]
)
@answers
async def leaderboard(ask: Ask, by: str = Order.CHIPS.value) -> None:
    await ask.write(catch_up)
    await ask.publicly(leaderboard_screen(await ask.read(page, Order(by)), ask.caller.user_id))


@route("board")
async def reorder(ask: Ask, owner: int, order: Order) -> None:
    await _turn(ask, owner, order, 1)


@route("board-page")
async def turn_page(ask: Ask, owner: int, order: Order, number: int) -> None:
    await _turn(ask, owner, order, number)


@route("board-me")
async def find_me(ask: Ask, owner: int, order: Order) -> None:
    await _turn(ask, owner, order, None)


async def _turn(ask: Ask, owner: int, order: Order, number: int | None) -> None:
    """A board shows its owner's rank, so anybody else gets a private one of their own."""
    screen = leaderboard_screen(await ask.read(page, order, number), ask.caller.user_id)
    await (ask.update if ask.caller.user_id == owner else ask.privately)(screen)
