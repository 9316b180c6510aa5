"""In a direct message, and where only the user has installed the app."""

from functools import partial

import pytest

from tests.club import HUMAN_PAUSE, buttons, text, whisper


@pytest.mark.parametrize("place", ["direct message", "user install"])
async def test_a_personal_wallet_plays_by_the_default_rules(club, place):
    await club.house("simple", starting_chips=50, daily=70)
    await club.ann.slash(club.channel, "daily")
    ann, slash = club.ann.user, club.ann.user.slash
    if place == "user install":
        club.service.install_for(club.ann)
        ann, slash = club.ann, partial(club.ann.slash, club.channel)

    assert "Your personal wallet\n**1,000** chips" in whisper(await slash("balance"))
    assert "Daily chips: **+200**" in whisper(await slash("daily"))
    club.stack("6S 6H 5D TC TS 9D")
    table = (await slash("blackjack", bet="100")).response
    assert buttons(table)["Double"]
    club.env.backend.advance_clock(HUMAN_PAUSE)
    await ann.click(table, label="Double")
    await club.wait(10)

    assert "**1,400** chips" in whisper(await slash("balance"))
    stats = (await slash("stats")).response
    assert "Net **+200** in 1 round" in text(stats)
    assert "only see your own" in whisper(await slash("stats", player=club.bob.user))
    assert "Leaderboards belong to servers" in whisper(await slash("leaderboard"))
    strategy = (await slash("strategy")).response
    assert "Pairs" in buttons(strategy)
    assert strategy.attachments
    assert await club.wallet(club.ann) == (12, 0)


async def test_one_personal_wallet_serves_everywhere_and_gives_nothing(club):
    await club.ann.user.slash("daily")
    club.service.install_for(club.ann)
    assert "had today's chips" in whisper(await club.ann.slash(club.channel, "daily"))

    give = club.bot.tree.get_command("give").to_dict(club.bot.tree)
    assert (give["contexts"], give["integration_types"]) == ([0], [0])  # Discord hides it here.
    gift = await club.ann.slash(club.channel, "give", player=club.bob, amount="5")
    assert "only in a server that has added me" in whisper(gift)
