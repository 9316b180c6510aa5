import asyncio
import logging
import os
import secrets
import shutil

import asyncpg
import pytest
import simcord
from sqlalchemy import make_url

from bot.store.db.connect import database_at
from engine.cards import Card
from engine.fairness import FairDeal
from tests.club import Club, new_bot
from tests.floor import Floor


@pytest.fixture
def stack(monkeypatch):
    """`stack("4S TH")` has the next round start with these cards. The rest are drawn fairly."""
    queued, by_round, fair = [], {}, FairDeal.draw

    def draw(deal, shoe, number):
        if deal not in by_round:
            by_round[deal] = queued.pop(0) if queued else []
        cards = by_round[deal]
        return cards[number] if number < len(cards) else fair(deal, shoe, number)

    monkeypatch.setattr(FairDeal, "draw", draw)
    return lambda cards: queued.append([Card.parse(card) for card in cards.split()])


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "blackjack.sqlite3"

    async def create():
        database = database_at(f"sqlite:///{path}")
        await database.open()
        await database.close()

    asyncio.run(create())
    return path


@pytest.fixture
def sqlite_path(tmp_path, empty_database):
    return shutil.copy(empty_database, tmp_path / "blackjack.sqlite3")


@pytest.fixture
async def postgres_url():
    """A new, empty database on the server that TEST_POSTGRES_URL names."""
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"blackjack_test_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    yield make_url(server).set(database=name).render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """Where an empty database of each kind can be."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'games.sqlite3'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
async def database(database_url):
    database = database_at(database_url)
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def env(sqlite_path, caplog):
    """simcord runs a test on its virtual clock only if a fixture hands it the Env itself."""
    env = simcord.Env(new_bot(sqlite_path), settle_timeout=30)
    await env.start()
    yield env
    await env.shutdown()
    await env.bot.database.close()
    env.raise_errors()
    bugs = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not bugs, "a test that expects a logged error calls caplog.clear()"


@pytest.fixture
async def club(env, sqlite_path, stack, monkeypatch):
    club = Club(env, sqlite_path, stack, monkeypatch)
    await club.settle()
    return club


@pytest.fixture
def floor(database):
    return Floor(database)


@pytest.fixture
async def twin(database, database_url):
    """A second process on the same database."""
    twin = database_at(database_url)
    yield twin
    await twin.close()
