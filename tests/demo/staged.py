"""The demo with one more command, `/stage`, which stacks cards or posts tables to be measured."""

import sys
from dataclasses import replace

from discord import app_commands

from bot.casino.house import House
from bot.casino.purses import Purse
from bot.casino.sitting import TableState
from bot.cli.main import main
from bot.commands.handlers import answers
from bot.features.help import commands
from bot.features.help.views import help_screen
from bot.features.stats.actions import Stats
from bot.features.stats.views import stats_screen
from bot.features.table.views.table import table_screen
from bot.store import houses
from bot.store.accounts import Player
from bot.store.habits import Habit
from bot.store.reviews import Winnings
from bot.store.standings import Career
from bot.store.tables import Room
from bot.views.words import speaking
from engine.cards import Card
from engine.fairness import FairDeal, Seed
from engine.players import Bet, Click, Moment
from engine.review import Situation
from engine.rules import PRESETS
from engine.seat import Move
from engine.table import Table

NAMES = ("Maximiliane", "Bartholomew_99", "Jo", "Guadalupe", "xX_Shadow_Xx", "Noor", "Wolfgang")
_queued, _by_round, _fair = [], {}, FairDeal.draw


def _draw(deal, shoe, number):
    if deal not in _by_round:
        _by_round[deal] = [Card.parse(each) for each in _queued.pop(0).split()] if _queued else []
    cards = _by_round[deal]
    return cards[number] if number < len(cards) else _fair(deal, shoe, number)


def states(preset, seats, bet, moment):
    """A window, a deal with a pair under an ace, each step to its result, and the next window."""
    _by_round.clear()
    first, second = (
        ["8S", "9S", "7S", "6S", "5S", "4S", "9H"],
        ["8D", "3D", "4D", "2D", "3C", "2C", "2H"],
    )
    _queued[:] = [" ".join([*first[:seats], "AH", *second[:seats], "5D 3S 2S TH TS TD TC"])]
    table = replace(Table.open(PRESETS[preset], bytes(32)), ended_at=0)
    for player in range(1, seats + 1):
        table = table.bet(Bet(player, bet, Seed(player), at=0, wait=True), moment)
    yield table
    table = table.expire(Moment(moment.now + 15, bytes(32)))
    phases, hit = set(), set()
    while round := table.running:
        if round.phase not in phases:
            phases.add(round.phase)
            yield table
        seat = table.awaited[0]
        liked = (Move.INSURE, Move.STAND if seat in hit else Move.HIT)
        move = next(each for each in (*liked, Move.DECLINE) if each in round.moves(seat))
        hit |= {seat} if move is Move.HIT else set()
        click = Click(100.0 * table.version, table.version)
        table = table.move(table.code, seat + 1, move, click, moment)
    yield table
    yield table.bet(Bet(1, bet, Seed(99), at=0, wait=True), moment)


def screens(preset, language, now):
    for seats, bet in ((1, 100), (1, 1000), (1, 25_000), (2, 25_000), (3, 25_000), (7, 2500)):
        players = {n: Player(n, n, name) for n, name in enumerate(NAMES[:seats], start=1)}
        house, room = House(PRESETS[preset], language=language), Room(1, 1, 1, 1, "en", True)
        purses = dict.fromkeys(players, Purse(123_455, 123_455))
        for table in states(preset, seats, bet, Moment(now, bytes(32))):
            balances = () if table.running else (123_455,) * len(table.places)
            yield table_screen(TableState(room, table, house, players, balances, 1, purses=purses))


def pages(language):
    """`/help` in each preset, and the fullest `/stats`."""
    career = Career(12_345, 5_321, 1_045, 587, 15_432, 14_321, 80.5, -1_234_565, 11, 12, -14, True)
    habit = Habit(Situation.parse("hard-16-10"), Move.STAND, Move.SURRENDER, 123, 123_455)
    course = tuple(
        Winnings(n * 1234, -n * 123_455, n * 12_345, n * 54_321, n * 999) for n in range(1, 11)
    )
    with speaking(language):
        helps = [help_screen(rules) for rules in PRESETS.values()]
        return [*helps, stats_screen(Stats(NAMES[1], career, habit, course, True, "classic"))]


@app_commands.command()
@answers
async def stage(ask, script: str):
    """`vegas de` and `pages de` post screens. `vegas: 4S TH, 5S 9H` stacks two rounds."""
    preset, stacks, rest = script.partition(":")
    await ask.defer()
    if stacks:
        rules = replace(PRESETS[preset], penetration=0)  # So that no stacked card runs out.
        settings = {"rules": rules.to_json(), "starting_chips": 50_000}
        await ask.host.database.write(houses.save, ask.caller.room.realm, 0, settings)
        _queued[:] = rest.split(",")
    else:
        what, language = script.split()
        shown = pages(language) if what == "pages" else screens(what, language, ask.caller.now)
        for screen in shown:
            await ask.interaction.channel.send(**screen.to_send())
    await ask.interaction.delete_original_response()


if __name__ == "__main__":
    FairDeal.draw, commands.stage = _draw, stage
    sys.exit(main(["demo"]))
