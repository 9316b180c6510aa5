"""`/privacy`, through the real bot."""

import json

import discord

from bot.casino.audit import audit
from tests.club import text, whisper
from tests.panel import Panel

DAY = 24 * 3600


async def delete(club, player):
    panel = await Panel.open(club, player, "privacy")
    await panel.press("Delete my data…", "Delete for good")
    return panel


async def test_the_export_is_a_private_file_without_secrets_or_other_people(club):
    club.stack("TS 9S TH TD 9D 9C")
    await club.deal_to(club.ann, club.bob)
    await club.press(club.ann, "Stand")
    await club.press(club.bob, "Stand")
    past = json.loads(club.sql("SELECT record FROM rounds")[0][0])
    await club.wait(60)
    club.stack("2S TH 3D 9C")
    await club.blackjack(club.ann, bet="50")

    panel = await Panel.open(club, club.ann, "privacy")
    assert "30 days after I leave" in panel.text
    (sent,) = (await panel.press("Export my data")).followups
    answers = [each.json["type"] for each in club.env.http_requests if "/callback" in each.path]
    assert answers[-1] == discord.InteractionResponseType.deferred_message_update.value
    (file,) = sent.attachments
    raw = (await file.read()).decode()
    data = json.loads(raw)

    assert (sent.ephemeral, file.filename) == (True, "blackjack-data.json")
    assert [(each["name"], each["user_id"]) for each in data["players"]] == [
        ("Ann", str(club.ann.id))
    ]
    assert [each["stake"] for each in data["open_stakes"]] == [500]
    (seat,) = data["seats"]
    assert (seat["record"]["hands"], seat["record"]["dealer"]) == ([["TS", "TD"]], ["TH", "9C"])
    secret = (await club.state()).table.secret.hex()
    for private in (secret, "Bob", str(club.bob.id), past["seats"][1]["bet_id"], "9S"):
        assert private not in raw


async def test_deleting_waits_for_the_hand_and_leaves_the_round_to_a_friend(club):
    club.stack("TS 9S TH TD 9D 9C")
    await club.deal_to(club.ann, club.bob)
    panel = await Panel.open(club, club.ann, "privacy")
    await panel.press("Delete my data…", "Cancel", "Delete my data…")
    assert "For 30 days" in panel.text
    assert f"open in <#{club.channel.id}>" in whisper(await panel.press("Delete for good"))

    await club.press(club.ann, "Stand")
    await club.press(club.bob, "Stand")
    await panel.press("Delete for good")

    assert "Your data is deleted" in panel.text
    assert club.sql("SELECT name FROM players") == [("Bob",)]
    assert "Ann" not in text((await club.bob.slash(club.channel, "leaderboard")).response)
    verdict = (await club.bob.slash(club.channel, "verify")).response
    assert "This round checks out" in text(verdict)
    assert (await club.bot.database.read(audit)).problems == []


async def test_someone_who_excludes_themselves_for_a_week_and_deletes_is_still_excluded(club):
    await club.ann.slash(club.channel, "daily")
    limits = await Panel.open(club, club.ann, "limits")
    await limits.choose("1 week")
    await limits.press("Start the break")
    assert "Your break, until" in (await delete(club, club.ann)).text

    await club.wait(7 * DAY - 60)
    assert "on a break" in whisper(await club.blackjack(club.ann))
    assert club.sql("SELECT * FROM players") == []

    await club.wait(30 * DAY + 120)
    assert club.sql("SELECT user_id FROM limits UNION SELECT user_id FROM remnants") == []
    await club.blackjack(club.ann, bet="100", wait=True)
    assert await club.wallet(club.ann) == (900, 100)


async def test_deleting_when_nothing_is_kept_keeps_nothing(club):
    assert "Nothing." in (await delete(club, club.ann)).text
    assert club.sql("SELECT * FROM remnants") == []


async def test_a_second_tap_on_export_makes_no_second_file(club):
    panel = await Panel.open(club, club.ann, "privacy")
    taps = [club.fire(club.ann, club.snapshot(panel.message), custom_id="export") for _ in range(2)]
    await club.settle()
    assert [len(tap.followups) for tap in taps] == [1, 0]
    assert "on its way" in taps[1].response.content
