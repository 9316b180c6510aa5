"""/leaderboard, through the real bot."""

from bot.casino.house import House
from bot.casino.wallets import wallet_of
from bot.store import seasons
from tests.club import buttons, text, whisper


async def board(club, player, **options):
    return (await player.slash(club.channel, "leaderboard", **options)).response


async def test_each_board_ranks_by_its_own_measure(club):
    assert "Nobody is ranked yet." in text(await board(club, club.ann))
    linked = club.member("link", nick="[a](https://b)")
    await linked.slash(club.channel, "daily")
    club.stack("TS TH TD 9C")
    await club.blackjack(club.ann, bet="100")
    await club.press(club.ann, "Stand")
    await club.wait(61)
    club.stack("TS TH 6D 9C")
    await club.blackjack(club.bob, bet="500")

    shown = await board(club, club.bob)
    assert not shown.ephemeral
    assert (
        "🥇 \\[a\\]\\(https\\://b\\) · **1,200**\n🥈 Ann · **1,100**\n🥉 **Bob** · **1,000**\n"
        "Your rank\n**3** of 3, with **1,000**\nSeason 1"
    ) in text(shown)
    assert list(buttons(shown)) == ["Chips", "Profit", "Skill"]

    await club.press(club.bob, "Profit", shown)
    assert "\n🥇 Ann · **+100**\nYour rank\nYou're ranked after your first round" in text(shown)
    skill = text(await board(club, club.ann, by="skill"))
    assert "after 50 decisions without a hint. You've made 1." in skill


async def test_pages_turn_for_their_owner_and_privately_for_others_even_after_a_restart(club):
    def crowd(db):
        for user in range(1, 23):
            house = House(starting_chips=20_000 + 10 * user)
            wallet_of(db, club.guild.id, user, f"P{user}", house, 0)

    await club.bot.database.write(crowd)
    await club.ann.slash(club.channel, "daily")
    shown = await board(club, club.ann)
    assert "`10` P13 · **2,013**\nYour rank\n**23** of 23" in text(shown)
    assert not buttons(shown)["Previous"]

    await club.restart()
    assert "`11` P12" in whisper(await club.press(club.bob, "Next", shown))
    assert "Page 1 of 3" in text(shown)
    await club.press(club.ann, "Find me", shown)
    assert "`22` P1 · **2,001**\n`23` **Ann** · **1,200**" in text(shown)
    assert not buttons(shown)["Next"]
    await club.press(club.ann, "Previous", shown)
    assert "Page 2 of 3" in text(shown)


async def test_the_first_look_at_a_new_season_shows_the_callers_rank(club):
    await club.ann.slash(club.channel, "daily")
    await club.bot.database.write(seasons.add, club.guild.id, seasons.Season(2, 0, 10_000))
    assert "Ann" in text((await club.ann.slash(club.channel, "leaderboard")).response)
