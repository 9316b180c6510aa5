"""Transactions, off the event loop.

A use case is a plain function of a transaction. On SQLite it runs whole on a worker thread, and
on PostgreSQL in SQLAlchemy's greenlet over asyncpg, so both share every query.
"""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, create_engine, event, exc, make_url
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import greenlet_spawn

from bot.store import migrate
from bot.store.pulse import Pulse
from bot.store.schema import Transaction

P = ParamSpec("P")
T = TypeVar("T")

_TRIES = 3
_BUSY_TIMEOUT = "busy_timeout=1500"
_SQLITE_PRAGMAS = (_BUSY_TIMEOUT, "synchronous=FULL", "foreign_keys=ON")
# A process that freezes while it holds a table must not hold up the others for ever.
_POSTGRESQL_LIMITS = "SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '60s'"
# SQLSTATE: a duplicate key, a serialisation failure, a deadlock.
_LOST_RACE = ("23505", "40001", "40P01")
# Connection, read-only standby, login, no such database, resources, locks, shutdown, disk.
_OUTAGE = ("08", "25006", "28", "3D", "53", "55P03", "57", "58")


class StoreDown(Exception):
    """The database cannot be used just now. Nothing was changed."""


class CommitUnknown(StoreDown):
    """The connection broke during a commit, which may have gone through."""


class Database(ABC):
    file: Path | None = None
    """Where a SQLite database is kept."""
    failures = 0
    """How many transactions have met an outage."""

    @staticmethod
    def at(url: str) -> "Database":
        parsed = make_url(url)
        return _SQLite(parsed) if parsed.get_backend_name() == "sqlite" else _PostgreSQL(parsed)

    async def open(self) -> None:
        """Create the schema, or bring it up to date."""
        if not await self.read(migrate.is_current):
            await self.write(migrate.migrate)

    async def write(
        self, use_case: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `use_case` and commit. Any exception, a refusal too, rolls everything back."""
        return await self._attempt(lambda db: use_case(db, *args, **kwargs), writes=True)

    async def read(
        self, use_case: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `use_case` on a snapshot, without holding up any write."""
        return await self._attempt(lambda db: use_case(db, *args, **kwargs), writes=False)

    async def pour(self, target: "Database", work: Callable[[Transaction, Transaction], T]) -> T:
        """Run `work` on a snapshot of this database and a transaction of `target`. It blocks."""
        with _outages():
            async with self._begin(writes=False) as source, target._begin(writes=True) as sink:
                return await greenlet_spawn(work, source, sink)

    async def _attempt(self, work: Callable[[Transaction], T], writes: bool) -> T:
        try:
            return await self._try(work, writes)
        except StoreDown:
            self.failures += 1
            raise

    async def _try(self, work: Callable[[Transaction], T], writes: bool) -> T:
        with _outages():
            for _ in range(_TRIES - 1):
                try:
                    return await self._run(work, writes)
                except exc.DBAPIError as error:
                    # A pooled connection may have died with a server that is back by now.
                    if not (error.connection_invalidated or _lost_race(error)):
                        raise
            return await self._run(work, writes)

    @abstractmethod
    async def _run(self, work: Callable[[Transaction], T], writes: bool) -> T: ...

    @abstractmethod
    def _begin(self, writes: bool) -> AbstractAsyncContextManager[Transaction]: ...

    @abstractmethod
    async def close(self) -> None: ...


def _sqlstate(error: BaseException) -> str:
    return getattr(getattr(error, "orig", error), "sqlstate", None) or ""


def _lost_race(error: exc.DBAPIError) -> bool:
    """Such as two transactions creating one row: the loser finds it there on its next try."""
    return _sqlstate(error) in _LOST_RACE


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)
        if (
            isinstance(cause, OSError | exc.TimeoutError | sqlite3.OperationalError)
            or type(cause) is sqlite3.DatabaseError  # Not a database, or a damaged one.
            or getattr(error, "connection_invalidated", False)
            or _sqlstate(error).startswith(_OUTAGE)
        ):
            raise StoreDown(str(cause) or type(cause).__name__) from error
        raise


class _SQLite(Database):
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
        connection.isolation_level = None  # The driver would begin too late to take the lock.
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    async def open(self) -> None:
        with _outages():
            if self.file and not self.file.exists():
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.touch(mode=0o600)  # It holds the next round's secret.
            await super().open()
            with self._engine.connect() as db:
                db.exec_driver_sql("PRAGMA journal_mode=WAL")

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[Transaction]:
        with self._engine.begin() as db:
            self._take_lock(db) if writes else db.exec_driver_sql("BEGIN")
            yield db

    def _take_lock(self, db: Transaction) -> None:
        """Once one write has waited in vain, those behind it try without waiting."""
        if impatient := self._locked_out:
            db.exec_driver_sql("PRAGMA busy_timeout=0")
        self._locked_out = True
        try:
            db.exec_driver_sql("BEGIN IMMEDIATE")
            self._locked_out = False
        finally:
            if impatient:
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


class _PostgreSQL(Database):
    def __init__(self, url: URL) -> None:
        # asyncpg reads libpq's options (sslmode and the like) itself, but only from a URL.
        plain = url.set(drivername="postgresql").difference_update_query(_NOT_FOR_ASYNCPG)
        self._dsn = plain.render_as_string(hide_password=False)
        self._pulse = Pulse(self._knock)
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            hide_parameters=True,
            pool_size=10,
            max_overflow=0,
            pool_timeout=5,
        )
        self._snapshots = self._engine.execution_options(
            isolation_level="REPEATABLE READ", postgresql_readonly=True
        )

    async def _connect(self) -> Any:
        asyncpg = import_module("asyncpg")
        try:
            connection = await asyncpg.connect(self._dsn, timeout=5)
        except (ValueError, OverflowError, asyncpg.PostgresError) as error:
            raise ConnectionError(error) from error  # Such as an option in the URL that is wrong.
        await connection.execute(_POSTGRESQL_LIMITS)
        return connection

    async def _knock(self) -> None:
        await (await self._connect()).close()

    @asynccontextmanager
    async def _begin(self, writes: bool) -> AsyncIterator[Transaction]:
        async with (self._engine if writes else self._snapshots).connect() as db:
            yield await db.run_sync(lambda transaction: transaction)
            try:
                await db.commit()
            except (exc.DBAPIError, OSError) as error:
                if writes and getattr(error, "connection_invalidated", True):
                    raise CommitUnknown("the connection broke during a commit") from error
                raise

    async def _run(self, work: Callable[[Transaction], T], writes: bool) -> T:
        committing = False
        try:
            async with self._pulse.watch(), self._begin(writes) as db:
                result = await greenlet_spawn(work, db)
                committing = writes
        except TimeoutError as error:
            raise (CommitUnknown if committing else StoreDown)("no answer") from error
        return result

    async def close(self) -> None:
        self._pulse.stop()
        await self._engine.dispose()


# Hosting providers add these for other clients. PostgreSQL itself would refuse them.
_NOT_FOR_ASYNCPG = (
    *("channel_binding", "connect_timeout", "gssencmode", "keepalives", "keepalives_idle"),
    *("connection_limit", "pgbouncer", "pool_timeout", "schema", "sslaccept", "supa"),
)
