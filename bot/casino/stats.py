"""A player's record over all seasons: results, quality of play, and luck."""

from dataclasses import dataclass

from bot.casino.caller import Caller
from bot.store import accounts, habits, reviews, standings
from bot.store.accounts import PERSONAL
from bot.store.habits import Habit
from bot.store.reviews import Winnings
from bot.store.schema import Transaction
from bot.store.standings import Career
from engine.refusals import Refusal
from engine.review import Situation

_CHART_POINTS = 200


class StatsArePersonal(Refusal):
    """Outside a server, another player's record is that of their personal wallet."""


@dataclass
class NoStats(Refusal):
    own: bool


@dataclass(frozen=True, slots=True)
class Stats:
    name: str
    career: Career
    habit: Habit | None
    course: tuple[Winnings, ...]


def stats_of(db: Transaction, caller: Caller, user_id: int, name: str) -> Stats:
    own = user_id == caller.user_id
    if caller.room.realm == PERSONAL and not own:
        raise StatsArePersonal
    wallet = accounts.find(db, caller.room.realm, user_id)
    if wallet is None or not (career := standings.career(db, wallet.account)).rounds:
        raise NoStats(own)
    course = reviews.course(db, wallet.account, _CHART_POINTS)
    return Stats(name, career, habits.costliest(db, wallet.account), tuple(course))


def most_missed(db: Transaction, caller: Caller, most: int = 10) -> list[Situation]:
    """The situations that the caller has most often got wrong with chips at stake."""
    wallet = accounts.find(db, caller.room.realm, caller.user_id)
    return habits.most_missed(db, wallet.account, most) if wallet else []
