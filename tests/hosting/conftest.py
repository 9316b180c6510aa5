import asyncio
import io
import logging
import os

import pytest

from bot.cli.main import main
from bot.config import NAMES
from tests.loopback.server import Discord


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    """A machine with no settings, and the place of its `.env`."""
    unset = {*NAMES, "BLACKJACK_ENV_FILE"}
    for name in unset & os.environ.keys():
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


@pytest.fixture
def logging_restored():
    levels = {log: log.level for log in map(logging.getLogger, ("", "bot", "discord"))}
    handlers = logging.root.handlers[:]
    yield
    logging.captureWarnings(False)
    logging.root.handlers[:] = handlers
    for log, level in levels.items():
        log.setLevel(level)


@pytest.fixture
async def discord(monkeypatch):
    """The loopback Discord, which this process talks to as well."""
    async with Discord() as discord:
        monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{discord.port}/api/v10")
        yield discord


@pytest.fixture
def blackjack(env_file, capsys, monkeypatch, logging_restored):
    """Run a command in this process. Gives its exit code and all that it printed."""

    def run(words):
        try:
            return main(words)
        except SystemExit as exit:
            return exit.code

    async def command(*words, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return await asyncio.to_thread(run, words), "".join(capsys.readouterr())

    return command
