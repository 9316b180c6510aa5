"""Click the real process through the loopback Discord, beside a bare discord.py bot.

python -m benchmarks.load [--tables N] [--rounds N] [--short] [--clocks] [--database URL]
python -m benchmarks.load --mixed [--tables N] [--rounds N] [--short] [--database URL]
python -m benchmarks.load --tournament [ENTRANTS] [--database URL]

It exits 1 if a click misses Discord's deadline.
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from contextlib import AsyncExitStack

from benchmarks.load.clicks import COLUMNS, Players, Run
from benchmarks.load.hall import Hall
from benchmarks.load.mixed import Sideshow
from benchmarks.load.tournament import tournament
from bot.store import reviews, tables
from bot.store.db.connect import database_at
from tests.loopback.process import Bot
from tests.loopback.server import Discord
from tests.loopback.weather import Weather

STEADY, FLOOD = 50, 100
HEADROOM = 0.7
CLOCKS = 10_000
WARM_UP = 10
ROUND_TRIP = 0.2
_UNREVIEWED = (
    "SELECT count(*) FROM seats WHERE bet > 0 AND round NOT IN (SELECT round FROM reviews)"
)


async def measure(args, discord, folder):
    """Print a row for each run, and return how many deadlines the bot missed."""
    url = args.database or f"sqlite:///{folder}/games.sqlite3"
    database, hall = database_at(url), Hall(discord, args.tables + args.clocks * CLOCKS)
    await database.open()
    await database.write(hall.fill_history, args.rounds)
    seats = list(enumerate(hall.channels[: args.tables], start=1))
    if side := args.mixed and Sideshow(discord, database, seats):
        await database.write(side.prepare)
    print(f"| Run | {COLUMNS} |\n" + "| --- " * 9 + "|")
    runs = []

    def report(name, run):
        print(f"| {name} | {run} |", flush=True)
        runs.append(run)
        return run

    async def reviewed():
        """Wait for the reviews that have given way, so that the next run pays only for its own."""
        start = time.perf_counter()
        waiting = await database.read(lambda db: db.exec_driver_sql(_UNREVIEWED).scalar())
        while await database.read(reviews.waiting):  # noqa: ASYNC110
            await asyncio.sleep(1)
        return f"({waiting:,} reviews waited, and took {time.perf_counter() - start:.0f} s)"

    async with Bot(discord, folder, DATABASE_URL=url) as bot, AsyncExitStack() as beside:
        await asyncio.sleep(WARM_UP)
        await hall.open_tables(database, range(args.tables))
        gc.freeze()  # A pause of the players' process would be booked to the bot.
        if side:
            runs.append(await beside.enter_async_context(side.going_on()))
        players = Players(discord, bot, seats)
        await players.flat_out(WARM_UP)
        await reviewed()
        steady = report("steady", await players.at(STEADY, args.seconds))
        most = report("flat out", await players.flat_out(args.seconds))
        if not args.short:
            await reviewed()
            flood = asyncio.create_task(players.flood(FLOOD))
            report("beside a flood", await players.at(STEADY, args.seconds / 2))
            flood.cancel()
            discord.weather = Weather(distance=ROUND_TRIP / 2)
            report("200 ms away", await players.at(STEADY, 2 * args.seconds))
            discord.weather = Weather()
            print(await reviewed())
            report("held", await players.at(HEADROOM * most.rate, 2 * args.seconds))
        if args.clocks:
            print(await reviewed())
            report("clocks run out", await clocks_run_out(database, hall, players))
            await bot.stop()
            await bot.start()
            report("just restarted", await players.at(STEADY, args.seconds))

    async with Bot(discord, folder, command=["benchmarks.load.bare_bot"]) as bare:
        await asyncio.sleep(WARM_UP)
        players = Players(discord, bare, seats)
        await players.flat_out(1)
        baseline = report("baseline, steady", await players.at(STEADY, args.seconds))
        bare_most = report("baseline, flat out", await players.flat_out(args.seconds / 3))
    await database.close()
    print(f"\nThe median is {steady.median / baseline.median:.2f} times the baseline's,")
    print(f"and flat out is {most.rate / bare_most.rate:.0%} of its rate.")
    return sum(run.missed for run in runs)


async def clocks_run_out(database, hall, players):
    """Steady clicks, for as long as it takes to settle further tables that fall due together."""
    instant = time.time() + 30
    await hall.open_tables(database, range(len(hall.channels))[-CLOCKS:], run_out_at=instant)
    await asyncio.sleep(instant - time.time())
    run = Run()
    while await database.read(tables.due, tables.Shards(), instant + 1):
        await players.at(STEADY, 3, run)
    run.megabytes = run.megabytes[:: len(run.megabytes) // 2]
    print(f"({CLOCKS:,} tables were settled in {run.seconds:.0f} s)")
    return run


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=100_000, help="of history")
    parser.add_argument("--seconds", type=int, default=30, help="of each run")
    parser.add_argument("--short", action="store_true", help="only the runs behind the two ratios")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--clocks", action="store_true", help="also a wave of clocks, and a restart")
    kind.add_argument("--mixed", action="store_true", help="beside shoppers and a tournament")
    kind.add_argument(
        "--tournament", type=int, nargs="?", const=500, metavar="ENTRANTS", help="only a tournament"
    )
    parser.add_argument("--database", help="an empty PostgreSQL database; by default, SQLite")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord:
            run = tournament if args.tournament else measure
            return 1 if await run(args, discord, folder) else 0


sys.exit(asyncio.run(main()))
