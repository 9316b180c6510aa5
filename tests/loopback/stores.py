"""A database of each kind, with the ways in which it can be made to fail for a while."""

import asyncio
import os
import shutil
import socket
import sqlite3
import tempfile
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import psutil

_DEBIAN = Path("/usr/lib/postgresql")


class SQLite:
    log = ""

    def __init__(self):
        self.outages = {"locked file": self._locked, "full file": self._full}

    async def __aenter__(self):
        self._path = Path(tempfile.mkdtemp(prefix="blackjack-")) / "games.sqlite3"
        self.url = f"sqlite:///{self._path}"
        return self

    async def __aexit__(self, *_):
        shutil.rmtree(self._path.parent)

    @asynccontextmanager
    async def _locked(self, bots):
        with closing(sqlite3.connect(self._path, timeout=60, check_same_thread=False)) as rival:
            await asyncio.to_thread(rival.execute, "BEGIN IMMEDIATE")
            yield

    @asynccontextmanager
    async def _full(self, bots):
        """The kernel refuses the processes any write past a file's first page."""
        _limit_files(bots, 4096)
        try:
            yield
        finally:
            _limit_files(bots, psutil.RLIM_INFINITY)


def _limit_files(bots, size):
    for pid in (bot.pid for bot in bots if bot.process.returncode is None):
        with suppress(psutil.NoSuchProcess):
            psutil.Process(pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))


def postgres_programs():
    """The folder that holds `initdb` and `pg_ctl`, or None."""
    versions = sorted(_DEBIAN.glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = versions[-1] if versions else shutil.which("initdb")
    return found and Path(found).parent


class PostgreSQL:
    """A cluster of its own, as a shared one must not be restarted."""

    def __init__(self):
        self.outages = {
            "PostgreSQL restart": lambda bots: self._stopped("fast"),
            "PostgreSQL crash": lambda bots: self._stopped("immediate"),
        }
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    async def __aenter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="blackjack-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        await self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
        await self._start()
        return self

    async def __aexit__(self, *_):
        with suppress(RuntimeError):
            await self._run("pg_ctl", "stop", "-m", "immediate")
        shutil.rmtree(self._folder)

    @property
    def log(self):
        return (self._folder / "log").read_text()

    @asynccontextmanager
    async def _stopped(self, mode):
        await self._run("pg_ctl", "stop", "-m", mode)
        try:
            yield
        finally:
            await self._start()

    async def _start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder}"
        await self._run("pg_ctl", "start", "-l", "log", "-o", options)

    async def _run(self, program, *arguments):
        process = await asyncio.create_subprocess_exec(
            *(postgres_programs() / program, "-D", "data", *arguments),
            cwd=self._folder,
            env=os.environ | {"LC_ALL": "C"},
            user=self._user,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await process.communicate()
        if process.returncode:
            raise RuntimeError(f"{program} failed: {output.decode()}")


STORES = {"sqlite": SQLite, "postgresql": PostgreSQL}
