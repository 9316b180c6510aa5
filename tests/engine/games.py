"""Rounds for tests: stacked by hand, or dealt fairly and played at random."""

import json
from pathlib import Path

from engine.cards import Card
from engine.fairness import FairDeal, Seed, commit
from engine.round import Round
from engine.rules import CHOICES, PRESETS, BadRule, Rules
from engine.seat import Move
from engine.shoe import Shoe, Stack

DATA = Path(__file__).parents[1] / "data"


def kept_record():
    """Three seats under vegas rules, from a part-used shoe, as release 1.0 wrote it."""
    return json.loads((DATA / "round-format-1.json").read_text())


def cards(text):
    return tuple(map(Card.parse, text.split()))


def stacked(text, preset="standard", seats=1, moves="", **settings):
    rules = Rules.from_json(PRESETS[preset].to_json() | settings)
    round = Round.deal(rules, Shoe.full(rules.decks), Stack(cards(text)), [1000] * seats)
    for move in moves.split():
        round = round.play(0, Move(move))
    return round


def random_rules(rng):
    if rng.random() < 0.3:
        return rng.choice(list(PRESETS.values()))
    while True:
        try:
            return Rules(**{name: rng.choice(choices) for name, choices in CHOICES.items()})
        except BadRule:
            continue


def random_round(rng, rules, shoe, seats):
    """A finished round of legal moves, with more splits than chance would give."""
    secret = rng.randbytes(32)
    seeds = tuple(
        Seed.of(rng.getrandbits(63), rng.choice([None, "lucky 🍀"])) for _ in range(seats)
    )
    bets = [10 * rng.choice([0, 15, 100, 2011]) for _ in range(seats)]
    round = Round.deal(rules, shoe, FairDeal(secret, commit(secret, shoe), seeds), bets)
    while not round.is_over:
        seat = rng.choice([seat for seat in range(seats) if round.awaits(seat)])
        moves = round.moves(seat)
        split = Move.SPLIT in moves and rng.random() < 0.8
        round = round.play(seat, Move.SPLIT if split else rng.choice(moves))
    return round


def random_rounds(rng, count):
    """Rounds in runs of four from one shoe, so that most shoes are part-used."""
    for number in range(count):
        if number % 4 == 0:
            rules = random_rules(rng)
            shoe = Shoe.full(rules.decks)
        round = random_round(rng, rules, shoe, rng.randint(1, 7))
        shoe = round.shoe.for_next_round(rules)
        yield round
