"""A table that release 1.0 stored and posted, in mid-hand and with a bet waiting."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.views.screen import version_shown
from tests.club import buttons, text
from tests.floor import GUILD

DATA = Path(__file__).parents[1] / "data"
STORED_AT = 1_800_001_445


@pytest.fixture
async def posted(club, tmp_path):
    """The release's database and message, moved to the club's server."""
    backend, channel, guild = club.env.backend, club.channel.id, club.guild.id
    shown = json.loads((DATA / "release-1.0-table.json").read_text("utf-8"))
    message = backend.create_message(channel, backend.bot_user.id, **shown)
    club.path = shutil.copy(DATA / "release-1.0.db", tmp_path)
    club.sql(
        "UPDATE tables SET channel=?1, parent=?1, guild=?2, message=?3", channel, guild, message.id
    )
    for table in ("tables", "accounts", "players", "seasons", "houses", "standings", "rounds"):
        club.sql(f"UPDATE {table} SET realm=? WHERE realm=?", guild, GUILD)
    for number, player in enumerate((club.ann, club.bob), start=1):
        club.sql("UPDATE players SET user_id=? WHERE user_id=?", player.id, number)
    snapshot = club.snapshot(message)
    await club.restart(down_for=STORED_AT - club.env.now().timestamp())
    return snapshot


async def test_a_click_on_the_release_s_message_plays_the_hand(club, posted):
    club.fire(club.ann, posted, "Stand")
    await club.settle()

    assert (await club.wallet(club.ann), await club.wallet(club.bob)) == ((840, 0), (1225, 25))
    assert "−10 (15) · Dealer 20" in text(club.messages[0])
    assert buttons(club.table)["Join"]


async def test_a_click_on_the_release_s_message_that_lags_changes_nothing(club, posted):
    footer = posted.payload["embeds"][0]["footer"]
    footer["text"] = footer["text"].replace(" · v46", " · v44")
    club.fire(club.ann, posted, "Stand")
    await club.settle()
    assert await club.wallet(club.ann) == (840, 10)


async def test_the_release_s_message_plays_on_without_its_embed(club, posted):
    posted.payload["embeds"] = []
    club.fire(club.ann, posted, "Stand")
    await club.settle()
    assert await club.wallet(club.ann) == (840, 0)


async def test_the_release_s_players_find_their_table_and_its_betting_buttons_work(club, posted):
    await club.blackjack(club.bob)
    assert ("**15**" in text(club.table), await club.wallet(club.bob)) == (True, (1225, 25))
    await club.press(club.ann, "Stand")
    await club.wait(2)
    for player, control in ((club.bob, "leave"), (club.cy, "again")):
        club.fire(player, club.snapshot(), custom_id=control)
        await club.settle()
    assert (await club.wallet(club.bob), await club.wallet(club.cy)) == ((1250, 0), (990, 10))


def test_the_version_that_release_1_1_wrote_into_a_message_is_still_read():
    assert version_shown(SimpleNamespace(content="Ann 15\u200b\u2060\u2060\u200c")) == 6
