"""What splitting is worth, resplits included, as a sum of values of single hands.

A split hand is played by its own cards alone, so the cards that other hands draw do not change its
expectation. All that matters is which second cards matched the pair. The case "did not match"
equals "any card" minus "matched", so every case is a weighted sum of single hands played from the
shoe with a few matching cards removed.
"""

from functools import cache, lru_cache

import numpy as np

from engine.hand import BLACKJACK
from engine.moves import hand_moves
from engine.odds.counts import RANKS
from engine.odds.draws import NOTHING, Flags, Floats, all_draws, sequence_chances
from engine.odds.hands import Outlook
from engine.rules import CHOICES, Rules
from engine.seat import Move

# Before a hand is played, the other second cards known are at most one for each resplit and one for
# each of as many finished hands. There is a term for each count of them, from 0 to 4.
_TERMS = 2 * (len(CHOICES["max_hands"]) - 2) + 1


def split_net(
    outlook: Outlook, pair: int, resplits: int, waiting: int = 0, start: int = NOTHING
) -> float:
    """The net win of a split, still to be divided by the chance of passing the peek.

    `start` is the set at which `outlook` holds one card of the pair, with the other in its shoe.
    `waiting` hands from earlier splits lack a second card; this split leaves them a resplit fewer.
    """
    draws, opponent = all_draws(), outlook.opponent
    may_hit, may_double, may_resplit = _split_moves(opponent.rules, pair)
    if not may_resplit:
        resplits = 0
    seconds = draws.after[start]
    matching = np.array(RANKS) == pair
    shoe = outlook.shoes[:, start] - matching

    hits = (outlook.hit > outlook.stand[: len(outlook.hit)]) & (outlook.scores < BLACKJACK)
    hits &= may_hit
    doubles = may_double & (outlook.scores[seconds] < BLACKJACK)
    if doubles.any():
        nets = outlook.nets(seconds)
        doubles &= nets[Move.DOUBLE] > np.maximum(nets[Move.HIT], nets[Move.STAND])

    # `stakes` adds up the stake that ends on each set, over all orders of drawing it. Row 0 is for
    # a second card that does not match the pair, and row 1 for one that does.
    stakes = np.zeros((2, len(draws) + 1))
    for row, kind in zip(stakes, (~matching, matching), strict=True):
        row[: len(hits)] = draws.orderings(seconds[kind & ~doubles], hits) * ~hits
        np.add.at(row, draws.after[seconds[kind & doubles]].ravel(), 2)
    weights = _weights(2 + waiting, resplits) - _weights(waiting, resplits + 1)
    standing = weights.T @ stakes[:, : len(hits)]
    matches, sets = (standing != 0).nonzero()
    gone = draws.counts.take(sets, axis=1) - draws.counts[:, start, None]
    gone[pair - 1] += matches
    shares = standing[matches, sets] * sequence_chances(shoe, gone)
    held = shares.nonzero()[0]
    shoes = shoe[:, None] - gone.take(held, axis=1)
    returned = shares[held] @ opponent.standing_returns(outlook.scores[sets[held]], shoes)

    gone = np.tile(np.eye(len(RANKS)), _TERMS)
    gone[pair - 1] += np.arange(_TERMS).repeat(len(RANKS))
    shares = (weights[matching.astype(np.intp)].T * (1 + doubles)).ravel()
    staked = shares * sequence_chances(shoe, gone) @ opponent.passes_peek(shoe[:, None] - gone)
    return float(returned - staked)


@lru_cache(maxsize=256)
def _split_moves(rules: Rules, pair: int) -> tuple[bool, Flags, bool]:
    """Whether a split hand may hit, on which second cards it may double, and if it may resplit."""
    moves = [hand_moves(rules, (pair, rank), hands=2) for rank in RANKS]
    doubles = np.array([Move.DOUBLE in each for each in moves])
    return Move.HIT in moves[pair - 1], doubles, Move.SPLIT in moves[pair - 1]


@cache  # Both arguments are below 5, so the cache stays small.
def _weights(waiting: int, resplits: int) -> Floats:
    """Column k weighs the hands that are played with k other second cards known to match.

    Row 0 is for a hand whose own second card does not match, and row 1 for a hand whose card does.
    """
    weights = np.zeros((2, _TERMS))
    if not waiting or not resplits:
        weights[:, 0] = waiting
        return weights
    played, resplit = _weights(waiting - 1, resplits), _weights(waiting + 1, resplits - 1)
    weights[0, 0] = 1
    weights += played
    weights[:, 1:] += (resplit - played)[:, :-1]
    return weights
