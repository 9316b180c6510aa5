"""SQLite: each use case runs on a worker thread, and all writes share one thread."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from sqlalchemy import URL, create_engine, event

from bot.store.db.database import Database, outages
from bot.store.db.writer import Writer
from bot.store.schema import Transaction

T = TypeVar("T")

_SQLITE_PRAGMAS = ("busy_timeout=1500", "synchronous=FULL", "foreign_keys=ON")


class SQLite(Database):
    def __init__(self, url: URL) -> None:
        self.file = Path(url.database or "")
        # Parameters can hold an unrevealed secret, so errors must not quote them.
        self._engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True)
        event.listen(self._engine, "connect", self._prepare)
        self._writer = Writer(self._engine)
        self._readers = ThreadPoolExecutor(2, "store-reader")

    @staticmethod
    def _prepare(connection: Any, _record: object) -> None:
        # The driver would delay BEGIN until the first change, which is too late to take the write
        # lock, so we send BEGIN ourselves.
        connection.isolation_level = None
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    async def open(self) -> None:
        with outages():
            if self.file and not self.file.exists():
                self.file.parent.mkdir(parents=True, exist_ok=True)
                # Only the owner may read the file, as it holds the next round's secret.
                self.file.touch(mode=0o600)
            await super().open()
            with self._engine.connect() as db:
                db.exec_driver_sql("PRAGMA journal_mode=WAL")

    def copied_to(self, file: Path) -> "SQLite":
        with outages(), self._engine.connect() as db:
            db.exec_driver_sql("VACUUM INTO ?", (str(file),))
        return SQLite(URL.create("sqlite", database=str(file)))

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[Transaction]:
        with self._engine.begin() as db:
            db.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield db

    @asynccontextmanager
    async def _begin(self, writes: bool) -> AsyncIterator[Transaction]:
        with self._transaction(writes) as db:
            yield db

    async def _run(self, work: Callable[[Transaction], T], writes: bool) -> T:
        def read() -> T:
            with self._transaction(writes=False) as db:
                return work(db)

        if writes:
            return cast(T, await self._writer.write(work))
        return await asyncio.get_running_loop().run_in_executor(self._readers, read)

    async def close(self) -> None:
        self._writer.close()
        self._readers.shutdown()
        self._engine.dispose()
