import asyncio

import pytest

from bot.cli.main import main


@pytest.fixture
def blackjack(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            return main(words)
        except SystemExit as exit:
            return exit.code

    async def command(url, *words):
        monkeypatch.setenv("DATABASE_URL", str(url))
        return await asyncio.to_thread(run, *map(str, words)), "".join(capsys.readouterr())

    return command
