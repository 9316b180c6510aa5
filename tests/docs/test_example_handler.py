"""The handler that docs/architecture.md shows, dropped into the bot as the page says."""

import re
import sys

import bot.commands
from tests.club import whisper
from tests.engine.manual import DOCS

PAGE = (DOCS / "architecture.md").read_text("utf-8")


async def test_the_example_command_answers(club, tmp_path, monkeypatch):
    (code,) = (each for each in re.findall(r"(?s)```python\n(.*?)```", PAGE) if "staked" in each)
    (tmp_path / "staked.py").write_text(code, "utf-8")
    monkeypatch.setattr(bot.commands, "__path__", [*bot.commands.__path__, str(tmp_path)])
    await club.restart()
    del sys.modules["bot.commands.staked"]

    club.stack("4S TH TD 9C")
    await club.blackjack(club.ann, bet="40")
    assert whisper(await club.ann.slash(club.channel, "staked")) == "On the table: 40"
