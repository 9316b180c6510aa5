"""The loopback Discord is as strict as the real one, or nothing run against it would count."""

import aiohttp
import pytest

from tests.loopback.server import CHANNEL_CALLS, TOKEN, Discord
from tests.loopback.weather import Mishap
from tests.loopback.world import DEADLINE, MESSAGE, TOKEN_LIFE, Install

HELLO = {"content": "Hello"}


@pytest.fixture
async def discord():
    async with Discord() as discord:
        discord.commands = [{"id": "1", "name": "play"}]
        yield discord


@pytest.fixture
async def call(discord):
    """Make a call. Return its status and its error code, if any."""

    async def call(path, body=HELLO, method="POST", token=TOKEN):
        url = f"http://127.0.0.1:{discord.port}/api/v10/{path}"
        headers = {"Authorization": f"Bot {token}"}
        async with session.request(method, url, json=body, headers=headers) as response:
            return response.status, (await response.json()).get("code")

    async with aiohttp.ClientSession() as session:
        yield call


@pytest.fixture
async def sent(discord):
    return await discord.slash(discord.channel(), 1, "play")


@pytest.fixture
def answer(call, sent):
    path = f"interactions/{sent.id}/{sent.token}/callback"
    return lambda data=HELLO: call(path, {"type": MESSAGE, "data": data})


async def test_an_interaction_takes_one_answer(answer, sent):
    assert await answer() == (200, None)
    assert await answer() == (400, 40060)
    assert len(sent.channel.messages) == 1


async def test_an_answer_after_three_seconds_is_refused(answer, sent):
    sent.sent_at -= DEADLINE
    assert await answer() == (404, 10062)
    assert not await sent.wait()


async def test_a_token_works_from_the_answer_for_fifteen_minutes(answer, call, sent):
    follow_up = f"webhooks/1000/{sent.token}"
    assert await call(follow_up) == (404, 10015)
    await answer()
    sent.sent_at -= TOKEN_LIFE - 60
    assert await call(follow_up) == (200, None)
    sent.sent_at -= 60
    assert await call(follow_up) == (401, 50027)


def row(*ids):
    return {"components": [{"custom_id": str(each)} for each in ids]}


@pytest.mark.parametrize(
    ("most", "payload"),
    [
        (2000, lambda n: {"content": "x" * n}),
        (4096, lambda n: {"embeds": [{"description": "x" * n}]}),
        (3000, lambda n: {"embeds": [{"description": "x" * n}] * 2}),
        (25, lambda n: {"embeds": [{"fields": [{"name": "x", "value": "x"}] * n}]}),
        (5, lambda n: {"components": [row(each) for each in range(n)]}),
        (5, lambda n: {"components": [row(*range(n))]}),
        (100, lambda n: {"components": [row("x" * n)]}),
        (1, lambda n: {"components": [row("same")] * n}),
    ],
)
async def test_a_payload_may_reach_a_limit_but_not_pass_it(answer, discord, most, payload):
    assert await answer(payload(most + 1)) == (400, 50035)
    assert discord.breaches
    assert await answer(payload(most)) == (200, None)


async def test_calls_as_the_bot_need_its_token_and_access_and_are_limited(call, discord):
    channel = discord.channel()
    path = f"channels/{channel.id}/messages"
    assert await call(path, token="wrong") == (401, 0)
    assert await call(f"{path}/1", method="PATCH") == (404, 10008)
    statuses = [(await call(path))[0] for _ in range(CHANNEL_CALLS + 1)]
    assert statuses == [200] * CHANNEL_CALLS + [429]
    channel.permissions.view_channel = False
    assert await call(f"{path}/1", method="PATCH") == (403, 50001)


async def test_an_error_can_come_before_or_after_the_call_takes_effect(answer, discord, sent):
    discord.weather.next_up = [Mishap.ERROR, Mishap.ERROR_AFTER]
    assert (await answer())[0] >= 500
    assert not sent.answer
    assert (await answer())[0] >= 500
    assert sent.answer


async def test_a_token_edits_only_what_was_sent_or_clicked_with_it(discord, answer, call, sent):
    await answer()
    await call(f"channels/{sent.channel.id}/messages")
    own, other = sent.channel.messages
    edits = [
        await call(f"webhooks/1000/{sent.token}/messages/{n}", method="PATCH") for n in (own, other)
    ]
    assert edits == [(200, None), (404, 10008)]


async def test_in_a_user_install_only_five_follow_ups_reach_the_channel(answer, call, sent):
    sent.channel.install = Install.USER
    await answer()
    assert await call(f"channels/{sent.channel.id}/messages") == (403, 50001)
    codes = [(await call(f"webhooks/1000/{sent.token}"))[1] for _ in range(6)]
    assert codes == [None] * 5 + [40094]
