"""What a Hi-Lo counter earns on the rounds that they bet, if they sit out below a true count.

    python -m benchmarks.counting [--rules PRESET] [--shoes N] [--sample N] [--seed N]

Real rounds at one seat wear each shoe down to its cut. A sample of the rounds that start at a high
count is then valued exactly, for best play and insurance. Their results would take millions of
rounds to give as narrow an interval.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy reads this as it loads.

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import sqrt
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.simulate import BET, CONFIDENCE, Shuffled, play_out
from engine.cards import CARDS
from engine.odds import HI_LO, RANKS, Counts, count_ranks
from engine.odds.advice import insurance_values
from engine.odds.counts import ACE, TEN
from engine.odds.openings import edge_off
from engine.round import Round
from engine.rules import PRESETS, Rules
from engine.seat import Move
from engine.shoe import Shoe

LEAST_COUNTS = (1, 2, 3)


class Start(NamedTuple):
    """The shoe as a round begins."""

    shuffle: int
    shoe: Counts

    @property
    def true_count(self) -> float:
        running = -sum(tag * copies for tag, copies in zip(HI_LO, self.shoe, strict=True))
        return running * len(CARDS) / sum(self.shoe)


def starts(rules: Rules, source: Shuffled, shoes: int) -> Iterator[Start]:
    full = shoe = Shoe.full(rules.decks)
    hints: dict[object, Move] = {}
    for shuffle in tqdm(range(shoes), "dealing", unit=" shoes", leave=False):
        while True:
            yield Start(shuffle, count_ranks(shoe))
            round = play_out(Round.deal(rules, shoe, source, [BET]), hints)
            if (shoe := round.shoe.for_next_round(rules)) == full:
                break


def insurance_gain(shoe: Counts) -> float:
    """What insuring adds to a round, if the player insures only when it pays."""
    gain = 0.0
    for hand in product(RANKS, repeat=2):
        left, chance = list(shoe), 1.0
        for rank in (ACE, *hand):
            chance *= left[rank - 1] / sum(left)
            left[rank - 1] -= 1
        gain += chance * max(insurance_values(left[TEN - 1] / sum(left)).values())
    return gain


def estimate(rules: Rules, sample: list[Start]) -> tuple[float, float]:
    """The mean gain and its margin. Rounds off one shoe are alike, so they count as one draw."""
    gains = [
        rules.insurance * insurance_gain(each.shoe) - edge_off(rules, each.shoe)
        for each in tqdm(sample, "valuing", unit=" rounds", leave=False)
    ]
    mean = fmean(gains)
    errors: dict[int, float] = defaultdict(float)
    for each, gain in zip(sample, gains, strict=True):
        errors[each.shuffle] += gain - mean
    error = sqrt(sum(each**2 for each in errors.values())) / len(sample)
    return mean, NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * error


def main() -> None:
    lasting = [name for name, rules in PRESETS.items() if rules.penetration]
    parser = argparse.ArgumentParser(description="Measure what counting earns.")
    parser.add_argument("--rules", choices=lasting, default="vegas")
    parser.add_argument("--shoes", type=int, default=1500)
    parser.add_argument("--sample", type=int, default=300, help="rounds valued for each count")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if min(args.shoes, args.sample) < 100:
        parser.error("--shoes and --sample take at least 100, or the interval means little")
    rules, rng = PRESETS[args.rules], Random(args.seed)
    rounds = list(starts(rules, Shuffled(rng), args.shoes))
    print(f"{args.rules}, {len(rounds):,} rounds, {CONFIDENCE:.0%} intervals; seed {args.seed}")
    for least in LEAST_COUNTS:
        bet = [each for each in rounds if each.true_count >= least]
        mean, margin = estimate(rules, rng.sample(bet, min(args.sample, len(bet))))
        print(
            f"Betting from a true count of {least:+}: {len(bet) / len(rounds):.1%} of rounds, "
            f"which earn {mean:+.2%} ± {margin:.2%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
