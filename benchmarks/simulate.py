"""Check the game and the odds against each other, by playing real rounds as the hints say.

    python -m benchmarks.simulate [--rules PRESET ...] [--rounds N] [--seed N]

Each preset is dealt off a full shoe every round, which is what the house edge describes. A preset
with penetration is then dealt down to its cut as well. There the edge no longer applies, so each
round is set against what its first hint promised. Exits 1 if a figure is outside its interval.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist

from tqdm import tqdm

from engine.cards import Card
from engine.chips import CHIP
from engine.odds import advise, house_edge
from engine.payout import settle
from engine.round import Phase, Round
from engine.rules import PRESETS, Rules
from engine.seat import Move
from engine.shoe import Shoe

BET = 10 * CHIP
CONFIDENCE = 0.99
WORN_SHARE = 5  # No hint repeats in a worn shoe, so it gets a fifth of the rounds.


@dataclass(frozen=True)
class Shuffled:
    rng: Random

    def draw(self, shoe: Shoe, number: int) -> Card:
        return shoe[self.rng.randrange(len(shoe))]


def play_out(round: Round, hints: dict[object, Move]) -> Round:
    """Follow the hints, and ask for one only when `hints` lacks the cards on the table."""
    while not round.is_over:
        seat = round.seats[0]
        hands = tuple(tuple(sorted(card.points for card in hand.cards)) for hand in seat.hands)
        seen = (round.phase, round.upcard.points, seat.active, hands, round.moves(0))
        if seen not in hints:
            hints[seen] = advise(round, 0).best
        round = round.play(0, hints[seen])
    return round


def off_a_full_shoe(rules: Rules, source: Shuffled, rounds: int) -> Iterator[tuple[float, float]]:
    """Each round's net, and the player's expectation."""
    expected, shoe = -house_edge(rules), Shoe.full(rules.decks)
    hints: dict[object, Move] = {}
    for _ in range(rounds):
        round = play_out(Round.deal(rules, shoe, source, [BET]), hints)
        yield settle(round)[0].net / BET, expected


def down_to_the_cut(rules: Rules, source: Shuffled, rounds: int) -> Iterator[tuple[float, float]]:
    """The net of the hands, and what the first hint promised, for each round that has a move."""
    shoe = Shoe.full(rules.decks)
    while rounds:
        round, promises = Round.deal(rules, shoe, source, [BET]), []
        while not round.is_over:
            advice = advise(round, 0)
            if round.phase is Phase.PLAY:
                promises.append(advice.values[advice.best])
            round = round.play(0, advice.best)
        shoe = round.shoe.for_next_round(rules)
        if promises:
            rounds -= 1
            yield sum(hand.net for hand in settle(round)[0].hands) / BET, promises[0]


def agrees(name: str, results: Iterable[tuple[float, float]], rounds: int) -> bool:
    played = computed = squares = 0.0
    for net, expected in tqdm(results, name, total=rounds, unit=" rounds", leave=False):
        played += net / rounds
        computed += expected / rounds
        squares += (net - expected) ** 2
    variance = (squares - rounds * (played - computed) ** 2) / (rounds - 1)
    margin = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * sqrt(variance / rounds)
    within = abs(played - computed) <= margin
    print(
        f"{name:<22}{rounds:>10,} rounds  played {played:+.3%} ± {margin:.3%}  "
        f"computed {computed:+.3%}  {'within' if within else 'OUTSIDE'}",
        flush=True,
    )
    return within


def main() -> int:
    parser = argparse.ArgumentParser(description="Play seeded rounds and compare with the odds.")
    parser.add_argument("--rules", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--rounds", type=int, default=400_000, help="for each preset")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.rounds < 1000:
        parser.error("--rounds takes at least 1000, or the interval means little")
    print(f"The player's net per unit bet, with {CONFIDENCE:.0%} intervals; seed {args.seed}")
    checks = []
    for name in args.rules:
        rules = PRESETS[name]
        source, rounds = Shuffled(Random(f"{args.seed} {name}")), args.rounds
        checks.append(agrees(f"{name}, full shoe", off_a_full_shoe(rules, source, rounds), rounds))
        if rules.penetration:
            rounds //= WORN_SHARE
            results = down_to_the_cut(rules, source, rounds)
            checks.append(agrees(f"{name}, to the cut", results, rounds))
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
