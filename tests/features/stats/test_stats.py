"""/stats and /strategy, through the real bot."""

import discord

from tests.club import buttons, text, whisper


def no_uploads(club):
    deny = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    return club.guild.create_text_channel("plain", overwrites=deny)


async def play(club, cards, *labels, bet="100"):
    club.stack(cards)
    await club.blackjack(club.ann, bet=bet)
    for label in labels:
        await club.press(club.ann, label)


async def test_stats_tell_luck_from_skill(club):
    for timer in club.bot.timers:  # Until the next `wait`, nothing is reviewed.
        timer.cancel()
    await play(club, "AS 9H KD 7C")
    await play(club, "TS TH TD 9C", "Stand")
    await play(club, "TS TH TD TC", "Hint", "Stand")
    await play(club, "TS TH 6D 9C", "Stand", bet="free")
    await play(club, "TS TH 6D 9C", "Stand")
    early = whisper(await club.ann.slash(club.channel, "stats"))
    assert "still being reviewed" in early
    assert "Luck" not in early

    await club.wait(10)
    shown = (await club.ann.slash(club.channel, "stats")).response

    assert shown.ephemeral
    assert text(shown).splitlines() == [
        "Stats for Ann",
        "**4** rounds · Net **+150**",
        "Won **2** (50%) · Pushed **1** · Lost **1**",
        "Blackjacks: **1**",
        "Rounds in a row",
        "Now: **1** lost",
        "Longest: **2** won, **1** lost",
        "Accuracy",
        "**50%** best moves: 1 of 2, without hints",
        "**1.8%** of a bet given up per decision",
        "Costliest habit",
        "Hard 16 against 10: **Stand** instead of **Hit**",
        "1 time, at an expected cost of **3.6** chips",
        "Luck or skill?",
        "House edge: +0.2",
        "Mistakes: −3.6",
        "Expected: **−3.4**",
        "Luck: +153.4",
        "Actual: **+150**",
        "All seasons. Free hands don't count.",
    ]
    assert "to +250 chips, and end at +150" in shown.attachments[0].description

    shared = (await club.press(club.ann, "Share", shown)).response
    assert (shared.ephemeral, text(shared), buttons(shared)) == (False, text(shown), {})
    plain = (await club.bob.slash(no_uploads(club), "stats", player=club.ann)).response
    assert (text(plain), plain.attachments, buttons(plain)) == (text(shown), [], {})


async def test_a_first_round_gets_no_chart_and_no_empty_section(club):
    await play(club, "AS 9H KD 7C")
    await club.wait(10)
    shown = (await club.ann.slash(club.channel, "stats")).response
    assert [field.name for field in shown.embeds[0].fields] == ["Rounds in a row"]
    assert not shown.attachments


async def test_there_are_no_stats_before_a_round_for_chips(club):
    await play(club, "AS 9H KD 7C", bet="free")
    assert "You haven't played" in whisper(await club.ann.slash(club.channel, "stats"))
    asked = await club.ann.slash(club.channel, "stats", player=club.bob)
    assert "That player hasn't played" in whisper(asked)
