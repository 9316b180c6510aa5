import time
from types import SimpleNamespace

import pytest

from bot.demo import live


@pytest.fixture
def wall(monkeypatch):
    clock = SimpleNamespace(ahead=0, time=lambda: time.time() + clock.ahead)
    monkeypatch.setattr(live, "time", clock)
    return clock
