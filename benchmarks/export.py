"""Export and then delete a long history in the real process, while other players click.

python -m benchmarks.export [--rounds N]
"""

import argparse
import asyncio
import tempfile
import time

import psutil

from benchmarks import crowd
from benchmarks.load.clicks import COLUMNS, Players, Run
from benchmarks.load.hall import Hall
from bot.store.db.connect import database_at
from tests.loopback.process import Bot
from tests.loopback.server import Discord

TABLES, RATE = 1000, 50


async def beside(players, bot, is_done):
    """Steady clicks until some work is done, and the most memory that the process had."""
    run, process = Run(), psutil.Process(bot.pid)
    start, most = time.perf_counter(), 0
    while not await is_done():
        clicking = asyncio.create_task(players.at(RATE, 1, run))
        while not clicking.done():
            most = max(most, process.memory_info().rss / 1e6)
            await asyncio.sleep(0.05)
    run.megabytes = [run.megabytes[0], most]
    return run, time.perf_counter() - start


async def measure(rounds, discord, folder):
    url = f"sqlite:///{folder}/games.sqlite3"
    database, hall = database_at(url), Hall(discord, TABLES)
    await database.open()
    await database.write(hall.fill_history, rounds * 5)

    def sql(statement):
        return database.write(lambda db: db.exec_driver_sql(statement).close())

    async def is_deleted():
        find = f"SELECT 1 FROM players WHERE user_id = {crowd.REGULAR}"
        return not await database.read(lambda db: db.exec_driver_sql(find).first())

    # A personal wallet has the most to erase, as the channels of its rounds go too.
    await sql(f"UPDATE accounts SET realm = 0, in_play = 0 WHERE id = {crowd.REGULAR}")
    await sql(f"UPDATE players SET realm = 0 WHERE account = {crowd.REGULAR}")
    async with Bot(discord, folder, DATABASE_URL=url) as bot:
        await asyncio.sleep(5)
        await hall.open_tables(database, range(1, TABLES))
        players = Players(discord, bot, list(enumerate(hall.channels, start=1))[2:])
        await players.at(RATE, 10)
        print(f"| Run | {COLUMNS} | Seconds |\n" + "| --- " * 10 + "|")
        print(f"| nothing else | {await players.at(RATE, 15)} | 15 |")
        channel = hall.channels[1]
        await discord.click(channel, crowd.REGULAR, channel.table, "export")
        sent = len(channel.messages)

        async def is_exported():
            return len(channel.messages) > sent

        run, seconds = await beside(players, bot, is_exported)
        print(f"| an export | {run} | {seconds:.0f} |")
        await discord.click(channel, crowd.REGULAR, channel.table, "forget-now")
        run, seconds = await beside(players, bot, is_deleted)
        print(f"| a deletion | {run} | {seconds:.0f} |")
    await database.close()


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50_000, help="of the one player")
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord:
            await measure(rounds, discord, folder)


asyncio.run(main())
