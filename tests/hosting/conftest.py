import asyncio
import io
import logging
import os
import re
import shutil
import ssl
import subprocess
from typing import NamedTuple

import pytest
from aiohttp import web

from bot.cli.main import main
from bot.config import NAMES
from tests.loopback.server import TOKEN, Discord


class Findings(NamedTuple):
    ok: str
    notes: str
    problems: str


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    """A machine with no settings, and the place of its `.env`."""
    unset = {*NAMES, "BLACKJACK_ENV_FILE"}
    for name in unset & os.environ.keys():
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.config.default_database", lambda: tmp_path / "data" / "games.db")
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


@pytest.fixture
def doctor(blackjack, discord, env_file):
    """Run `blackjack doctor` with a good token. Gives its lines, by verdict."""
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\n")

    async def examine(*words):
        code, output = await blackjack("doctor", *map(str, words))
        for unwanted in (TOKEN, "s3cret", "Traceback"):
            assert unwanted not in output
        assert discord.breaches == []
        found = {"ok": "", "note": "", "PROBLEM": ""}
        for verdict, text in re.findall(r"(?m)^(ok|note|PROBLEM) +(.*\n)", output):
            found[verdict] += text
        assert code == bool(found["PROBLEM"]), output
        return Findings(*found.values())

    return examine


@pytest.fixture
async def untrusted(discord, tmp_path_factory, monkeypatch):
    """The loopback Discord, behind a certificate that Python does not know."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    pem = tmp_path_factory.mktemp("certificate") / "both.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout - -out -"
    made = await asyncio.to_thread(
        subprocess.run, ["openssl", *request.split()], capture_output=True, check=True
    )
    pem.write_bytes(made.stdout)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(pem)
    await web.TCPSite(discord._runner, "127.0.0.1", 0, ssl_context=context).start()
    port = discord._runner.addresses[-1][1]
    monkeypatch.setattr("discord.http.Route.BASE", f"https://127.0.0.1:{port}/api/v10")


@pytest.fixture
def start(blackjack, discord, env_file, monkeypatch):
    """Run `blackjack run` in this process, as far as the gateway, which it does not open."""

    async def without_signals(work, close):
        await work

    async def connect(bot): ...

    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\n")
    monkeypatch.setattr("bot.cli.run.until_stopped", without_signals)
    monkeypatch.setattr("bot.client.BlackjackBot.connect", connect)
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)
    return lambda: blackjack("run")
