import pytest

from bot.store.database import Database


@pytest.fixture
async def twin(database, database_url):
    """A second process on the same database."""
    twin = Database.at(database_url)
    yield twin
    await twin.close()
