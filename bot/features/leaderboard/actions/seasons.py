"""When a season ends, who stands on its podium, and the hall of fame."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.casino.caller import Caller
from bot.casino.house import House
from bot.store import boards, seasons, winners
from bot.store.accounts import Player
from bot.store.boards import Board, Order, RankedEntry
from bot.store.schema import DAY, Transaction
from bot.store.winners import WonTournament
from engine.refusals import Refusal

NOTICE_DAYS = 3
"""No season ends by itself sooner after its start, or after monthly seasons were turned on."""
CONFIRMED_FOR = 60 * 60
"""For so many seconds after a round or a look-up, a player is taken to be still a member."""

_PLACES, _MOST_ON_PODIUM = 3, 6
_HALL_PAGE = 5


class NoLeaderboard(Refusal):
    """Personal wallets share a realm, but their owners are strangers to each other."""


@dataclass(frozen=True, slots=True)
class Podium:
    board: Board
    lines: Sequence[RankedEntry]
    unconfirmed: Sequence[Player]


@dataclass(frozen=True, slots=True)
class Hall:
    number: int
    champions: dict[int, list[RankedEntry]]
    """By season, newest first. Players who tie for first place share the title."""
    tournaments: Sequence[WonTournament]
    has_older: bool


def season_ends(house: House, started_at: float | None) -> float | None:
    """The turn of the month at which a season ends by itself, if seasons do here."""
    if house.monthly_seasons is None:
        return None
    return month_ends(house, max(house.monthly_seasons.since, started_at or 0) + NOTICE_DAYS * DAY)


def month_ends(house: House, instant: float) -> float:
    day = house.day_at(instant)
    while datetime.fromtimestamp((day + 1) * DAY, UTC).day != 1:
        day += 1
    return house.day_ends(day)


def podium(db: Transaction, realm: int, season: int, now: float) -> Podium:
    leaders = boards.top(db, realm, season, now, _MOST_ON_PODIUM)
    lines = [each for each in leaders if each.rank <= _PLACES]
    among = [each.entry.account for each in lines]
    unconfirmed = boards.unconfirmed(db, season, among, now - CONFIRMED_FOR)
    return Podium(Board(realm, season, Order.CHIPS), lines, unconfirmed)


def hall(db: Transaction, caller: Caller, number: int) -> Hall:
    """Page `number`, counted from 1. One that has nothing on it gives way to the first."""
    if not caller.room.server:
        raise NoLeaderboard
    realm, number = caller.room.realm, max(1, min(number, 2**31))
    skip = (number - 1) * _HALL_PAGE
    ended = range(seasons.current(db, realm).number - 1 - skip, 0, -1)
    won = winners.of_tournaments(db, realm, skip, _HALL_PAGE + 1)
    if number > 1 and not (ended or won):
        return hall(db, caller, 1)
    champions = {each: _champions(db, realm, each, caller.now) for each in ended[:_HALL_PAGE]}
    return Hall(number, champions, won[:_HALL_PAGE], max(len(ended), len(won)) > _HALL_PAGE)


def _champions(db: Transaction, realm: int, season: int, now: float) -> list[RankedEntry]:
    return [each for each in boards.top(db, realm, season, now, _MOST_ON_PODIUM) if each.rank == 1]
