import os

import pytest

from bot.config import NAMES


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    """A machine with no settings, and the place of its `.env`."""
    unset = {*NAMES, "BLACKJACK_ENV_FILE"}
    for name in unset & os.environ.keys():
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"
