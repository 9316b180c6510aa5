"""How fast the odds are, against plain recursion on the same questions in the same run.

    python -m benchmarks.odds [--long]

Times are CPU time on one thread. No answer comes from a cache.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy reads this as it loads.

import argparse
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement, product
from statistics import median
from time import process_time

from tqdm import tqdm

from engine.cards import CARDS
from engine.odds import RANKS, advise, count_ranks, house_edge
from engine.odds.openings import openings
from engine.round import Round
from engine.rules import PRESETS, Rules
from engine.shoe import Shoe, Stack
from tests.engine.odds.recursion import Recursion, expectation

RULES = replace(PRESETS["vegas"], insurance=False)
NO_SPLITS = replace(RULES, max_hands=1)
BASELINE_EVERY = 11  # The recursion takes too long to be asked about every deal.


def milliseconds(work: Callable[[], object], best_of: int = 1) -> float:
    times = []
    for _ in range(best_of):
        start = process_time()
        work()
        times.append(1000 * (process_time() - start))
    return min(times)


def deals(rules: Rules) -> list[Round]:
    """Every two-card hand that has a move, against every upcard."""
    card = {each.points: each for each in CARDS}
    rounds = []
    for (low, high), upcard in product(combinations_with_replacement(RANKS, 2), RANKS):
        if (low, high) != (1, 10):
            stack = Stack((card[low], card[upcard], card[high], card[5]))
            rounds.append(Round.deal(rules, Shoe.full(rules.decks), stack, [100]))
    return rounds


def recurse(round: Round) -> object:
    hand = [card.points for card in round.seats[0].hands[0].cards]
    return Recursion(round.upcard.points, round.rules).values(hand, count_ranks(round.unseen))


def time_hints(name: str, rounds: list[Round]) -> list[float]:
    times = [milliseconds(partial(advise, round, 0), best_of=3) for round in rounds]
    print(f"{name}, {len(times)} deals: median {median(times):.2f} ms, worst {max(times):.1f} ms")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description="Time hints and the house edge.")
    parser.add_argument("--long", action="store_true", help="also a house edge by recursion")
    args = parser.parse_args()

    first = milliseconds(partial(house_edge, RULES))
    again = milliseconds(lambda: list(openings(RULES)), best_of=5)
    print(f"House edge, six decks, four hands: {first:.0f} ms as first call, {again:.0f} ms later")
    tracemalloc.start()
    list(openings(RULES))
    print(f"  working memory at its peak: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
    tracemalloc.stop()

    time_hints("Hint with a split", [r for r in deals(RULES) if r.seats[0].hands[0].is_pair])
    rounds = deals(NO_SPLITS)
    ours = time_hints("Hint without a split", rounds)[::BASELINE_EVERY]
    sample = tqdm(rounds[::BASELINE_EVERY], "recursion", leave=False)
    plain = [milliseconds(partial(recurse, round)) for round in sample]
    print(
        f"  recursion, on {len(plain)} of them: median {median(plain):.0f} ms, worst "
        f"{max(plain):.0f} ms, in all {sum(plain) / sum(ours):.0f} times as long"
    )

    if args.long:
        fast = milliseconds(lambda: list(openings(NO_SPLITS)), best_of=5)
        start = process_time()
        expected = expectation(NO_SPLITS)
        slow = 1000 * (process_time() - start)
        gap = abs(expected + house_edge(NO_SPLITS))
        print(f"House edge, six decks, no splits: {fast:.0f} ms")
        print(
            f"  recursion: {slow:.0f} ms, {slow / fast:.0f} times as long; they differ by {gap:.0e}"
        )


if __name__ == "__main__":
    main()
