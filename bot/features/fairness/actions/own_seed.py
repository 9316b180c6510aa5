"""A player sets, reads or clears the text that is mixed into their deals."""

import unicodedata

from bot.casino.caller import Caller
from bot.store import seeds
from bot.store.locks import lock_players
from bot.store.schema import Transaction
from engine.fairness import tidy_seed
from engine.refusals import Refusal

LONGEST_SEED = 100


class BadSeed(Refusal): ...


def current(db: Transaction, caller: Caller) -> str | None:
    return seeds.find(db, caller.user_id)


def choose(db: Transaction, caller: Caller, typed: str | None = None) -> str | None:
    """None clears the seed."""
    text = None if typed is None else _checked(typed)
    lock_players(db, caller.user_id)
    seeds.save(db, caller.user_id, text)
    return text


def _checked(typed: str) -> str:
    text = tidy_seed(typed)
    unprintable = any(unicodedata.category(each) in ("Cc", "Cs") for each in text)
    if unprintable or not 0 < len(text) <= LONGEST_SEED:
        raise BadSeed
    return text
