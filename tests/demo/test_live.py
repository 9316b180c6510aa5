"""The demo through its page's own HTTP calls, with the wall clock in the test's hands."""

import json
import socket
import time
from types import SimpleNamespace

import aiohttp
import pytest

from bot.demo import live
from bot.demo.server import PortTaken, open_demo


class Page:
    def __init__(self, demo, http, player):
        self.demo, self.http, self.player, self.sent = demo, http, player, 0
        self.headers = {"X-Simcord-Capability": demo.capability}

    async def call(self, method, path, body=None):
        async with self.http.request(method, path, json=body, headers=self.headers) as response:
            return await response.json()

    async def open(self):
        self.state = await self.call("POST", "/api/pages", {"viewer_id": str(self.player.id)})
        self.headers["X-Simcord-Context"] = self.state["context"]["id"]
        return self

    async def table(self):
        """Poll, as the page does twice a second."""
        self.state = await self.call("GET", "/api/state")
        return json.dumps(self.state["messages"][self.state["timeline"][-1]])

    async def act(self, **action):
        envelope = {
            "protocol_version": 3,
            "sequence": self.sent + 1,
            "request_id": str(time.monotonic_ns()),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
        }
        receipt = await self.call("POST", "/api/action", envelope | action)
        self.sent = receipt["expectedSequence"]
        return receipt["settlement"]

    async def blackjack(self, **options):
        entries = (await self.call("GET", "/api/commands"))["entries"]
        (entry,) = (each for each in entries if each["invocation"] == "blackjack")
        command = {"command_id": entry["commandId"], "path": entry["path"], "options": options}
        await self.act(kind="run_command", schema_fingerprint=entry["schemaFingerprint"], **command)

    async def press(self, label):
        """Click what the last poll showed."""
        message = self.state["timeline"][-1]
        rows = self.state["messages"][message]["components"]
        (button,) = (c for row in rows for c in row["components"] if c["label"] == label)
        return await self.act(kind="click", target_id=message, control_key=button["control_key"])


@pytest.fixture
def wall(monkeypatch):
    clock = SimpleNamespace(ahead=0, time=lambda: time.time() + clock.ahead)
    monkeypatch.setattr(live, "time", clock)
    return clock


@pytest.fixture
async def pages(wall):
    async with open_demo(rounds=0) as demo, aiohttp.ClientSession(demo._origin) as http:
        yield [await Page(demo, http, player).open() for player in demo.viewers[:2]]
        demo.env.raise_errors()


async def deal_to_both(ace, deuce, wall):
    await ace.blackjack(wait=True)
    await deuce.blackjack()
    wall.ahead += 16
    await ace.demo._catch_up()
    assert (await ace.table()).count("to play") == (await deuce.table()).count("to play") > 0


async def test_a_click_counts_though_a_friend_has_just_moved(pages, wall, stack):
    ace, deuce = pages
    stack("TS TH 9D TD TC 9C")
    await deal_to_both(ace, deuce, wall)

    assert await ace.press("Stand") == await deuce.press("Stand") == "settled"

    assert "Play again" in await ace.table()


async def test_a_late_click_does_not_land_on_the_button_that_took_its_place(pages, wall, stack):
    ace, deuce = pages
    stack("TS TH 9D TD TC 9C")
    await deal_to_both(ace, deuce, wall)
    wall.ahead += 31

    assert await deuce.press("Hint") == "rejected"

    assert "Play again" in await deuce.table()


async def test_double_clicks_are_judged_by_real_time(pages, wall, stack):
    ace, _ = pages
    stack("2S 9D 2H 9C 3H")
    await ace.blackjack()
    await ace.table()
    wall.ahead += 0.5

    await ace.press("Hit")

    assert "3♥" in json.dumps(json.loads(await ace.table()), ensure_ascii=False)


async def test_the_clocks_go_on_after_the_computer_has_slept(pages, wall, stack):
    ace, deuce = pages
    stack("TS 9D TH 9C")
    await ace.blackjack()
    wall.ahead += 24 * 3600
    await ace.demo._catch_up()
    assert "Play again" in await ace.table()

    stack("TS TH 9D TD TC 9C")
    await deal_to_both(ace, deuce, wall)


async def test_a_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(PortTaken):
        await open_demo(taken.getsockname()[1], rounds=0).__aenter__()
