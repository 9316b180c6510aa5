from bot.store import migrate
from tests.store import schemas


async def test_the_migrations_build_the_schema_that_the_store_declares(database):
    migrated = await database.read(schemas.found)
    assert migrated["ledger", "check_constraints"]
    assert migrated == await database.write(schemas.declared)


async def test_the_newest_revision_is_named_as_its_file(database):
    assert await database.read(migrate.is_current)
