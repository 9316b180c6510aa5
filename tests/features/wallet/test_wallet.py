"""/balance, /daily and /give, through the real bot."""

from tests.club import text, whisper
from tests.panel import Panel

DAY = 24 * 3600


async def say(club, player, command, /, **options):
    return whisper(await player.slash(club.channel, command, **options))


async def seasoned(club, player):
    """Open a wallet that has 1,200 chips and may give."""
    await say(club, player, "daily")
    club.sql("UPDATE standings SET rounds = 20, profit = coalesce(profit, 0)")


async def test_balance_stores_nothing_about_a_newcomer_and_then_explains_each_change(club):
    assert "**1,000** chips\nThese are your starting chips" in await say(club, club.ann, "balance")
    assert club.sql("SELECT count(*) FROM players") == [(0,)]

    club.stack("AS 9H KD 7C")
    await club.blackjack(club.ann, bet="15")
    club.stack("TS TH 6D 9C")
    await club.blackjack(club.ann, bet="all")

    said = await say(club, club.ann, "balance")
    assert "**0.5** chips\nIn play: **1,022**" in said
    assert [line.split(" · ")[0] for line in said.splitlines()[-4:]] == [
        "`−1,022` Bet",
        "`+37.5` Won 22.5, bet returned",
        "`−15` Bet",
        "`+1,000` Starting chips",
    ]
    await club.press(club.ann, "Stand")
    said = await say(club, club.ann, "balance")
    assert "**0.5** chips\n`/daily` gives you chips" in said
    assert "Latest changes\n`−1,022` Bet" in said


async def test_daily_chips_come_once_a_day_and_grow_with_a_streak(club):
    midnight = (int(club.env.now().timestamp()) // DAY + 1) * DAY
    assert await say(club, club.ann, "daily") == (
        "Daily chips: **+200**. You now have **1,200**.\n"
        f"You can collect **250** more <t:{midnight}:R>."
    )
    assert f"The next are ready <t:{midnight}:R>" in await say(club, club.ann, "daily")
    await club.wait(DAY)
    assert "**1,450**.\nThat's 2 days in a row." in await say(club, club.ann, "daily")

    panel = await Panel.open(club)
    await panel.press("Chips")
    await panel.fill("Daily chips…", text="0")
    assert "turned off" in await say(club, club.bob, "daily")


async def test_a_gift_is_announced_with_names_as_text_and_shows_in_both_wallets(club):
    loud = club.member("loud", nick="@everyone **x**")
    await seasoned(club, club.ann)

    sent = (await club.ann.slash(club.channel, "give", player=loud, amount="25%")).response

    assert not sent.ephemeral
    assert text(sent) == "🎁 **Ann** gave **@\u200beveryone \\*\\*x\\*\\*** 300 chips."
    assert "`−300` Gift to @\u200beveryone \\*\\*x\\*\\*" in await say(club, club.ann, "balance")
    assert "`+300` Gift from Ann" in await say(club, loud, "balance")
    assert (await club.wallet(club.ann), await club.wallet(loud)) == ((900, 0), (1300, 0))


async def test_a_refused_gift_names_its_cause_and_leaves_no_trace(club):
    ann, bob = club.ann, club.bob
    assert "20 rounds played for chips. You've played 0." in await say(
        club, ann, "give", player=bob, amount="5"
    )
    await seasoned(club, ann)
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    for player, amount, cause in [
        (ann, "5", "already yours"),
        (robot, "5", "Bots don't play"),
        (club.env.create_user("Stranger"), "5", "members of this server"),
        (bob, "0", "more than zero"),
        (bob, "-5", "more than zero"),
        (bob, "12.5", "not a whole number"),
        (bob, "nan", "can't read that"),
        (bob, "1201", "Your balance is 1,200"),
        (bob, "9" * 30, "Your balance is 1,200"),
    ]:
        assert cause in await say(club, ann, "give", player=player, amount=amount)
    await club.house(gifts=False)
    assert "turned off" in await say(club, ann, "give", player=bob, amount="5")

    assert club.sql("SELECT balance FROM accounts") == [(12000,)]


async def test_staked_chips_cannot_be_given_and_a_gift_arrives_in_mid_hand(club):
    ann, bob = club.ann, club.bob
    await say(club, bob, "daily")
    await seasoned(club, ann)
    club.stack("6S 6H 5D TC TS 9D")
    await club.blackjack(ann, bet="all")

    for amount in ("1", "all"):
        refusal = await say(club, ann, "give", player=bob, amount=amount)
        assert "The 1,200 that you have in play can't be given." in refusal
    elsewhere = club.guild.create_text_channel("other")
    assert "don't have enough" in whisper(await club.blackjack(ann, elsewhere, bet="10"))

    await bob.slash(club.channel, "give", player=ann, amount="all")
    await club.blackjack(ann)
    await club.press(ann, "Double")
    assert (await club.wallet(ann), await club.wallet(bob)) == ((4800, 0), (0, 0))
