"""SQLite: each use case runs on a worker thread, and all writes share one thread."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, create_engine, event

from bot.store.db.database import Database, outages
from bot.store.schema import Transaction

T = TypeVar("T")

_BUSY_TIMEOUT = "busy_timeout=1500"
_SQLITE_PRAGMAS = (_BUSY_TIMEOUT, "synchronous=FULL", "foreign_keys=ON")


class SQLite(Database):
    def __init__(self, url: URL) -> None:
        self.file = Path(url.database or "")
        # Parameters can hold an unrevealed secret, so errors must not quote them.
        self._engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True)
        event.listen(self._engine, "connect", self._prepare)
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._readers = ThreadPoolExecutor(2, "store-reader")
        self._locked_out = False

    @staticmethod
    def _prepare(connection: Any, _record: object) -> None:
        # The driver would delay BEGIN until the first change, which is too late to take the write
        # lock, so `_transaction` sends BEGIN itself.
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
            self._take_lock(db) if writes else db.exec_driver_sql("BEGIN")
            yield db

    def _take_lock(self, db: Transaction) -> None:
        """Take the write lock.

        After one write times out waiting for it, later writes do not wait until one has succeeded.
        Otherwise each queued write would add a full timeout to the delay of those behind it.
        """
        if skip_waiting := self._locked_out:
            db.exec_driver_sql("PRAGMA busy_timeout=0")
        self._locked_out = True
        try:
            db.exec_driver_sql("BEGIN IMMEDIATE")
            self._locked_out = False
        finally:
            if skip_waiting:
                db.exec_driver_sql(f"PRAGMA {_BUSY_TIMEOUT}")

    @asynccontextmanager
    async def _begin(self, writes: bool) -> AsyncIterator[Transaction]:
        with self._transaction(writes) as db:
            yield db

    async def _run(self, work: Callable[[Transaction], T], writes: bool) -> T:
        def transact() -> T:
            with self._transaction(writes) as db:
                return work(db)

        threads = self._writer if writes else self._readers
        return await asyncio.get_running_loop().run_in_executor(threads, transact)

    async def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()
