"""Award a settled round's badges, and pick the one thing about it that is worth saying."""

from collections.abc import Iterator

from bot.casino.settled import Follower, Highlight, Settled
from bot.store import badges, boards, standings
from bot.store.realms import match_of
from bot.store.schema import Transaction
from engine.badges import Feats, for_feats, for_round
from engine.payout import Verdict, settle

_SHORTEST_STREAK = 3
_LEADERS = 10


@Follower
def notice(db: Transaction, settled: Settled) -> None:
    """A match's rounds earn nothing, since a badge could give away a secret hand."""
    if not match_of(settled.room.realm):
        settled.highlights.extend(_highlights(db, settled))


def _highlights(db: Transaction, settled: Settled) -> Iterator[Highlight]:
    results = settle(settled.round)
    for account, seat in sorted(settled.seats.items()):
        found = for_round(settled.round, seat, results)
        if results[seat].verdict is Verdict.WON:
            season, chips, streak, best = standings.form(db, account)
            found |= for_feats(Feats(wins_in_a_row=streak))
            if streak >= _SHORTEST_STREAK:
                yield Highlight(account, streak=streak, is_best=streak == best)
            if settled.room.server:
                leaders = boards.leaders_now(
                    db, settled.room.realm, season, settled.at, _LEADERS + 1
                )
                if account in (each.account for each in leaders[:_LEADERS]):
                    passed = (e for e in leaders if chips - results[seat].net < e.score < chips)
                    rivals = [each for each in passed if each.account not in settled.seats]
                    yield from (Highlight(account, rival=each.name) for each in rivals[:1])
        for badge in badges.earn(db, account, found, settled.at)[:1]:
            yield Highlight(account, badge=badge)
