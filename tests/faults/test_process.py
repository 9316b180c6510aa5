"""The real process at a stop, in an outage, and beside another."""

import asyncio
import inspect
import time
from contextlib import AsyncExitStack

import asyncpg
import pytest

from bot.casino.audit import audit
from bot.features.table.actions import betting
from bot.store import accounts, migrate, notes, tables
from bot.store.db.connect import database_at
from tests.loopback.messages import version
from tests.loopback.process import Bot
from tests.loopback.stores import STORES
from tests.loopback.weather import Mishap

pytestmark = pytest.mark.slow


async def until(condition):
    async with asyncio.timeout(120):
        while not (await met if inspect.isawaitable(met := condition()) else met):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def answered(discord, channel, name, **options):
    """A slow machine can miss the deadline, so ask until it does not."""
    async with asyncio.timeout(120):
        while not await (sent := await discord.slash(channel, 7, name, **options)).wait():
            pass
    return sent


async def test_sigterm_finishes_the_work_in_flight(discord, database, database_url, tmp_path):
    channel = discord.channel()
    async with Bot(discord, tmp_path, DATABASE_URL=database_url) as bot:
        discord.weather.next_up = [Mishap.ERROR]  # discord.py tries again after a second.
        await discord.slash(channel, 7, "blackjack")
        await until(lambda: discord.counts[Mishap.ERROR])
        assert await bot.stop() == 0
    stored = await database.read(tables.find, channel.id)
    assert (int(channel.table["id"]), version(channel.table)) == (stored.message, 1)
    assert "Traceback" not in bot.log


async def test_play_resumes_by_itself_after_each_outage(discord, kind, tmp_path):
    async with STORES[kind]() as store, Bot(discord, tmp_path, DATABASE_URL=store.url) as bot:
        database = database_at(store.url)
        for server, outage in enumerate(store.outages.values()):
            channel = discord.channel(server)
            async with outage([bot]):
                refused = await answered(discord, channel, "blackjack", bet="100")
                await until(lambda sent=refused: "nothing was changed" in sent.said)
            assert await database.read(accounts.find, channel.guild, 7) is None
            await answered(discord, channel, "blackjack", bet="100")
            await until(lambda channel=channel: channel.table)
        assert (await database.read(audit)).problems == []
        await database.close()
        assert await bot.stop() == 0


async def test_processes_that_start_together_migrate_in_turn(discord, postgres_url, tmp_path):
    bots = [Bot(discord, tmp_path / name, DATABASE_URL=postgres_url) for name in "ab"]
    async with AsyncExitStack() as stack:
        # Both have found the database empty by the time that this lock is released.
        gate = await asyncpg.connect(postgres_url)
        stack.push_async_callback(gate.close)
        await gate.execute("SELECT pg_advisory_lock($1)", migrate._LOCK)
        for bot in bots:
            await bot.spawn()
            stack.push_async_exit(bot)
        both_wait = """SELECT count(*) = 2 FROM pg_stat_activity
            WHERE wait_event = 'advisory' AND datname = current_database()"""
        await until(lambda: gate.fetchval(both_wait))
        await gate.execute("SELECT pg_advisory_unlock_all()")
        await until(lambda: len(discord.gateway.live) == 2)
        assert [await bot.stop() for bot in bots] == [0, 0]


@pytest.mark.parametrize(
    ("database_url", "shard"), [("sqlite", 0), ("postgresql", 1)], indirect=["database_url"]
)
async def test_a_process_expires_only_the_tables_of_its_shard(
    discord, floor, database_url, tmp_path, shard
):
    read, write = floor.database.read, floor.database.write
    theirs, ours = discord.channel(1 - shard), discord.channel(shard)
    shards = {"SHARD_COUNT": "2", "SHARD_IDS": str(shard)}

    async def was_dealt(channel):
        return (await floor.table(channel.id)).round is not None

    async with Bot(discord, tmp_path, DATABASE_URL=database_url, **shards) as bot:
        await until(lambda: read(notes.recall, f"heartbeat {shard} of 2"))
        floor.now = time.time() - 30  # So that both windows have closed, and theirs first.
        for channel in (theirs, ours):
            await write(betting.bet, floor.caller(7, channel.id, channel.guild), "100", True)
        await until(lambda: was_dealt(ours))
        assert await bot.stop() == 0
    assert (await floor.table(theirs.id)).version == 1
