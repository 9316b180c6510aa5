"""What a player is told and offered when a limit or an empty wallet refuses a bet."""

import re

from tests.club import whisper
from tests.panel import Panel

HOUR = 3600


async def lose(club, bet):
    club.stack("TS TH 6D 9C")
    await club.blackjack(club.ann, bet=bet)
    await club.press(club.ann, "Stand")


async def limit(club, amount):
    await (await Panel.open(club, club.ann, "limits")).fill("Set a loss limit…", text=amount)


async def offered(club):
    return [e["value"] for e in await club.ann.autocomplete(club.channel, "blackjack", "bet", "")]


async def test_a_limit_without_room_for_the_minimum_says_when_there_is_some(club):
    await limit(club, "105")
    assert await offered(club) == ["10", "20", "50", "100", "free"]
    await lose(club, "60")
    assert await offered(club) == ["10", "20", "free"]
    await club.wait(HOUR)
    await lose(club, "40")
    assert await offered(club) == ["free"]

    said = whisper(await club.blackjack(club.ann, bet="10"))
    shown = (await Panel.open(club, club.ann, "limits")).text
    assert "Wins in the same 24 hours count" in said
    assert "room for 5" not in said
    assert "still bet" not in shown
    (again,) = {int(re.search(r"bet again from <t:(\d+)", each)[1]) for each in (said, shown)}
    await club.wait(again - club.env.now().timestamp() - 90)
    assert "no room" in whisper(await club.blackjack(club.ann, bet="10"))
    await club.wait(90)
    await lose(club, "10")
    assert await club.wallet(club.ann) == (890, 0)


async def test_a_limit_below_the_minimum_promises_no_time(club):
    await limit(club, "1")
    assert "**1** chip in 24" in (await Panel.open(club, club.ann, "limits")).text
    assert "minimum here is 10" in whisper(await club.blackjack(club.ann, bet="10"))


async def test_a_closed_table_suggests_no_bet(club):
    await club.house(closed=True)
    assert await offered(club) == []


async def test_a_broke_player_is_sent_to_daily_only_while_it_would_pay(club):
    async def advised():
        bet = whisper(await club.blackjack(club.ann, bet="50"))
        balance = whisper(await club.ann.slash(club.channel, "balance"))
        assert all("deals a free hand" in each for each in (bet, balance))
        return ["`/daily`" in each for each in (bet, balance)]

    await lose(club, "all")
    assert await advised() == [True, True]
    await club.house(daily=0)
    assert await advised() == [False, False]
    await club.house()
    await club.ann.slash(club.channel, "daily")
    await lose(club, "all")
    assert await advised() == [False, False]
