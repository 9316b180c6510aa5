"""Who may pass chips to other players, by a gift or by a match's fee."""

from dataclasses import dataclass

from bot.store import standings
from bot.store.schema import Transaction
from engine.refusals import Refusal

ROUNDS_TO_GIVE = 20
"""So that new accounts cannot simply hand their starting chips over."""


@dataclass
class TooNewToGive(Refusal):
    rounds: int


def check_passing(db: Transaction, account: int) -> None:
    if (rounds := standings.career(db, account).rounds) < ROUNDS_TO_GIVE:
        raise TooNewToGive(rounds)
