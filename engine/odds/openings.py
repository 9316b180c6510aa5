"""Every first decision off a full shoe, and the house edge that they add up to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from engine.odds.advice import natural_value, unsplit_moves
from engine.odds.counts import ACE, RANKS, TEN, full_shoe, remove
from engine.odds.draws import NOTHING, all_draws, sequence_chances
from engine.odds.hands import Opponent, Outlook
from engine.odds.split import split_net
from engine.rules import Rules
from engine.seat import Move


@dataclass(frozen=True, slots=True)
class Opening:
    player: tuple[int, int]
    upcard: int
    chance: float
    """The chance of being dealt these three cards."""
    passes_peek: float
    values: dict[Move, float]
    """Each move's value, given that the peek found no natural."""


def house_edge(rules: Rules) -> float:
    """What the house keeps of each unit bet off a full shoe, against best play.

    The player's expectation is its negative.
    """
    return _house_edge(as_dealt(rules))


def as_dealt(rules: Rules) -> Rules:
    """Reset the rules that change nothing off a full shoe, so that more rule sets share a cache."""
    return replace(rules, penetration=0.0, insurance=False)


@lru_cache(maxsize=1024)
def _house_edge(rules: Rules) -> float:
    edge = 0.0
    for each in openings(rules):
        lost_at_peek = 0 if each.player == (ACE, TEN) else 1 - each.passes_peek
        edge += each.chance * (lost_at_peek - each.passes_peek * max(each.values.values()))
    return edge


def openings(rules: Rules) -> Iterator[Opening]:
    draws, full = all_draws(), full_shoe(rules.decks)
    players = list(combinations_with_replacement(RANKS, 2))
    singles = draws.after[NOTHING]
    sets = np.array([draws.after[singles[low - 1], high - 1] for low, high in players])
    for upcard in RANKS:
        opponent, shoe = Opponent(upcard, rules), np.array(remove(full, [upcard]), dtype=float)
        outlook = Outlook((), opponent, shoe)
        nets = {move: net.tolist() for move, net in outlook.nets(sets).items()}
        passes = opponent.passes_peek(outlook.shoes[:, sets]).tolist()
        chances = sequence_chances(shoe, draws.counts[:, sets]) * full[upcard - 1] / sum(full)
        for index, (low, high) in enumerate(players):
            values = {}
            for move in unsplit_moves((low, high), rules, may_split=rules.max_hands > 1):
                if move is Move.SPLIT:
                    net = split_net(outlook, low, rules.max_hands - 2, start=singles[low - 1])
                else:
                    net = nets[move][index]
                values[move] = net / passes[index]
            if (low, high) == (ACE, TEN) and rules.has_naturals:
                values[Move.STAND] = natural_value(rules)
            chance = float(chances[index]) * (1 if low == high else 2)
            yield Opening((low, high), upcard, chance, passes[index], values)
