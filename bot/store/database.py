"""Transactions, off the event loop.

A use case is a plain function of a transaction. On SQLite it runs whole on a worker thread, and
on PostgreSQL in SQLAlchemy's greenlet over asyncpg, so both share every query.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, create_engine, event, exc, make_url
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store.migrate import migrate
from bot.store.schema import Transaction

P = ParamSpec("P")
T = TypeVar("T")

_TRIES = 3
_SQLITE_PRAGMAS = ("busy_timeout=1500", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")


class StoreDown(Exception):
    """The database cannot be used just now."""


class Database(ABC):
    @staticmethod
    def at(url: str) -> "Database":
        parsed = make_url(url)
        return _SQLite(parsed) if parsed.get_backend_name() == "sqlite" else _PostgreSQL(parsed)

    async def open(self) -> None:
        """Create the schema, or bring it up to date."""
        await self.write(migrate)

    async def write(
        self, use_case: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `use_case` and commit. Any exception, a refusal too, rolls everything back."""
        tries = _TRIES
        while True:
            try:
                with _outages():
                    return await self._run(lambda db: use_case(db, *args, **kwargs), writes=True)
            except exc.IntegrityError:
                # Two transactions created the same row at once. The loser now finds it there.
                if not (tries := tries - 1):
                    raise

    async def read(
        self, use_case: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `use_case` on a snapshot, without holding up any write."""
        with _outages():
            return await self._run(lambda db: use_case(db, *args, **kwargs), writes=False)

    @abstractmethod
    async def _run(self, work: Callable[[Transaction], T], writes: bool) -> T: ...

    @abstractmethod
    async def close(self) -> None: ...


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError, OSError) as error:
        raise StoreDown(str(getattr(error, "orig", error))) from error


class _SQLite(Database):
    def __init__(self, url: URL) -> None:
        if url.database:
            Path(url.database).parent.mkdir(parents=True, exist_ok=True)
        # Parameters can hold an unrevealed secret, so errors must not quote them.
        self._engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True)
        event.listen(self._engine, "connect", self._prepare)
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._readers = ThreadPoolExecutor(2, "store-reader")

    @staticmethod
    def _prepare(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # The driver would begin too late to take the lock.
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    async def _run(self, work: Callable[[Transaction], T], writes: bool) -> T:
        def transact() -> T:
            with self._engine.begin() as db:
                db.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
                if not writes:
                    db.exec_driver_sql("PRAGMA query_only=ON")
                try:
                    return work(db)
                finally:
                    if not writes:
                        db.exec_driver_sql("PRAGMA query_only=OFF")

        threads = self._writer if writes else self._readers
        return await asyncio.get_running_loop().run_in_executor(threads, transact)

    async def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()


class _PostgreSQL(Database):
    def __init__(self, url: URL) -> None:
        url = url.set(drivername="postgresql+asyncpg")
        self._engine = create_async_engine(url, hide_parameters=True)
        self._snapshots = self._engine.execution_options(
            isolation_level="REPEATABLE READ", postgresql_readonly=True
        )

    async def _run(self, work: Callable[[Transaction], T], writes: bool) -> T:
        async with (self._engine if writes else self._snapshots).begin() as db:
            return await db.run_sync(work)

    async def close(self) -> None:
        await self._engine.dispose()
