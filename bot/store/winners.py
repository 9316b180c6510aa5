"""Who has won in a server. Hidden members and forgotten players are left out."""

from typing import NamedTuple

from sqlalchemy import select

from bot.store.accounts import accounts, hidden_accounts, players
from bot.store.entries import entries
from bot.store.matches import Ending, matches
from bot.store.purchases import purchases
from bot.store.schema import Transaction

LONGEST_WAIT = 60 * 60


class WonTournament(NamedTuple):
    ended_at: float
    winners: list[str]


def can_change(db: Transaction, realm: int, season: int, ended_ago: float) -> bool:
    """Whether a stake or a role's price may still come back to a wallet of an ended season.

    One that is stuck holds the podium up for an hour.
    """
    if ended_ago > LONGEST_WAIT:
        return False
    is_ordering = accounts.c.id.in_(select(purchases.c.account).filter_by(pending=True))
    theirs = select(accounts.c.id).filter_by(realm=realm, season=season)
    return db.scalar(theirs.where((accounts.c.in_play > 0) | is_ordering).limit(1)) is not None


def of_tournaments(db: Transaction, realm: int, skip: int, most: int) -> list[WonTournament]:
    """Newest first."""
    won = (
        select(players.c.name)
        .join_from(entries, players, players.c.account == entries.c.account)
        .where(entries.c.place == 1, entries.c.account.not_in(hidden_accounts(realm)))
    )
    decided = (
        select(matches.c.id, matches.c.ends_at)
        .filter_by(realm=realm, is_duel=False, ending=Ending.DECIDED.value)
        .where(won.where(entries.c.match_id == matches.c.id).exists())
        .order_by(matches.c.ends_at.desc(), matches.c.id.desc())
    )
    names = won.order_by(entries.c.stack_account)
    return [
        WonTournament(ended_at, list(db.scalars(names.where(entries.c.match_id == match_id))))
        for match_id, ended_at in db.execute(decided.offset(skip).limit(most)).all()
    ]
