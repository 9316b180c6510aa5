"""A player's badges, with those that their past rounds, challenges and matches have earned.

The past is searched when someone looks, a page at a time, so it costs play nothing.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from bot.casino.caller import Caller
from bot.store import accounts, badges, challenges, standings
from bot.store.badges import Search, Unsearched
from bot.store.locks import lock_players
from bot.store.reviews import Decider
from bot.store.schema import Transaction
from engine.badges import Badge, Feats, Progress, for_feats, for_round, next_badge, right_in_a_row
from engine.payout import settle
from engine.record import replay

PAGE = 200
PLAYERS_FOR_A_PODIUM = 4


@dataclass(frozen=True, slots=True)
class Found:
    account: int
    since: Search
    search: Search
    badges: frozenset[Badge] = frozenset()


@dataclass(frozen=True, slots=True)
class Showcase:
    earned: frozenset[Badge]
    next: Progress | None


def next_page(
    db: Transaction, caller: Caller, user_id: int
) -> tuple[Found, list[Unsearched]] | None:
    if (wallet := accounts.find(db, caller.room.realm, user_id)) is None:
        return None
    since = badges.search_so_far(db, wallet.account)
    page = badges.unsearched(db, wallet.account, since.nth, PAGE)
    return (Found(wallet.account, since, since), page) if page else None


def search(start: Found, page: Sequence[Unsearched]) -> Found:
    """This replays the rounds, so it stands between two transactions."""
    found: set[Badge] = set()
    for each in page:
        round = replay(json.loads(each.record))
        found |= for_round(round, each.seat, settle(round))
    # A hinted move is not the player's own, and would let them choose which moves count.
    marks = (not cost and by == Decider.PLAYER for each in page for *_, cost, by in each.decisions)
    runs = right_in_a_row(start.since.run, start.since.best_run, marks)
    return Found(start.account, start.since, Search(page[-1].nth, *runs), frozenset(found))


def keep(db: Transaction, caller: Caller, user_id: int, found: Found) -> None:
    lock_players(db, user_id)
    is_there = accounts.named(db, [found.account])
    if is_there and badges.search_so_far(db, found.account) == found.since:
        badges.save_search(db, found.account, found.search)
        badges.earn(db, found.account, found.badges, caller.now)


def showcase(db: Transaction, caller: Caller, user_id: int) -> Showcase:
    lock_players(db, user_id)
    if (wallet := accounts.find(db, caller.room.realm, user_id)) is None:
        return Showcase(frozenset(), next_badge(Feats(), ()))
    account, attempt = wallet.account, challenges.find(db, user_id)
    feats = Feats(
        standings.career(db, account).best_streak,
        badges.search_so_far(db, account).best_run,
        attempt.best_streak if attempt else 0,
        *badges.match_feats(db, account, PLAYERS_FOR_A_PODIUM),
    )
    badges.earn(db, account, for_feats(feats), caller.now)
    earned = frozenset(badges.earned(db, account))
    return Showcase(earned, next_badge(feats, earned))
