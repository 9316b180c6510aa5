from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import CARDS, Card
from engine.moves import Obstacle
from engine.round import Round
from engine.rules import PRESETS, Rules
from engine.seat import Move
from engine.shoe import OutOfCards, Shoe, Stack
from tests.engine.games import cards, random_round

DEEP = Rules(penetration=0.99, hit_soft_17=True, resplit_aces=True, double_after_split=True)


def less(shoe, gone):
    for card in gone:
        shoe = shoe.without(card)
    return shoe


def test_a_shoe_lays_out_what_remains_and_reads_back_from_its_digits():
    shoe = less(Shoe.full(2), cards("AS AS 3S"))
    assert tuple(shoe[position] for position in range(4)) == cards("2S 2S 3S 4S")
    assert (len(shoe), str(shoe), Shoe.parse(str(shoe))) == (101, "021" + "2" * 49, shoe)
    with pytest.raises(OutOfCards, match="no more AS"):
        shoe.without(Card.parse("AS"))


def test_the_shuffle_comes_exactly_at_the_cut():
    rules = PRESETS["vegas"]
    before = less(Shoe.full(6), (CARDS * 6)[:233])
    assert before.for_next_round(rules) == before
    assert before.without(CARDS[-1]).for_next_round(rules) == Shoe.full(6)


def test_without_penetration_every_round_has_a_fresh_deck():
    assert Shoe.full(1).without(CARDS[0]).for_next_round(PRESETS["standard"]) == Shoe.full(1)


def test_the_shuffle_comes_sooner_if_seven_hands_and_the_dealer_might_run_short():
    enough = less(Shoe.full(1), cards("TS JS QS KS TH JH QH KH TD JD 4D"))
    assert (enough.points, enough.for_next_round(DEEP)) == (7 * 30 + 26, enough)
    assert enough.without(Card.parse("AS")).for_next_round(DEEP) == Shoe.full(1)


def test_six_decks_give_no_card_a_seventh_time_and_over_many_shoes_every_card():
    rng, rules, ever = Random(1), PRESETS["vegas"], Counter()
    for _ in range(5):
        shoe, dealt = Shoe.full(6), Counter()
        while not dealt or shoe != Shoe.full(6):
            assert dealt.total() < 234
            round = random_round(rng, rules, shoe, seats=3)
            dealt.update(round.drawn)
            shoe = round.shoe.for_next_round(rules)
        assert dealt.total() >= 234
        assert max(dealt.values()) == 6
        ever += dealt
    assert set(ever) == set(CARDS)


@pytest.mark.parametrize("hole", ["AC", "9C"])
@pytest.mark.parametrize(("gone", "obstacle"), [("4D", None), ("5D", Obstacle.THIN_SHOE)])
def test_a_split_needs_a_shoe_that_covers_it_whatever_the_hole_card(gone, obstacle, hole):
    shoe = less(Shoe.full(1), cards(f"TS JS QS KS TH JH QH {gone}"))
    deal = cards(f"8S 2S 3S 4S 5S 6S 7S 9S 8H 2H 3H 4H 5H 6H 7H {hole}")
    round = Round.deal(DEEP, shoe, Stack(deal), [10] * 7)
    assert round.obstacle(0, Move.SPLIT) is obstacle
    assert round.play(1, Move.STAND).obstacle(0, Move.SPLIT) is None


@dataclass
class Saboteur:
    """Deals pairs, then the cards that make each hand use up the most points."""

    lap: int
    rng: Random
    wanted: int | None = None

    def __post_init__(self):
        self.dealt = []

    def draw(self, shoe, number):
        left = [card for card, copies in zip(CARDS, shoe.counts, strict=True) if copies]
        assert left, "the shoe ran out"
        wanted = self.wanted or self.rng.randint(1, 10)
        if self.lap <= number < 2 * self.lap:
            wanted = self.dealt[number - self.lap].points
        self.dealt.append(min(left, key=lambda card: abs(card.points - wanted)))
        return self.dealt[-1]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 3), st.integers(4, 7), st.integers(0, 150), st.integers().map(Random))
def test_no_round_runs_out_of_cards(decks, seats, slack, rng):
    rules, shoe = DEEP.changed({"decks": decks}), Shoe.full(decks)
    while shoe.points > 236 + slack:
        thinner = shoe.without(shoe[rng.randrange(len(shoe))])
        if thinner.for_next_round(rules) != thinner:
            break
        shoe = thinner
    saboteur = Saboteur(seats + 1, rng)
    round = Round.deal(rules, shoe, saboteur, [10] * seats)
    while not round.is_over:
        seat = rng.choice([seat for seat in range(seats) if round.awaits(seat)])
        move = next(m for m in (Move.SPLIT, Move.HIT, Move.STAND) if m in round.moves(seat))
        hand = round.seats[seat].hands[round.seats[seat].active]
        to_twenty = 20 - sum(card.points for card in hand.cards)
        saboteur.wanted = hand.cards[0].points if move is Move.SPLIT else to_twenty or 10
        round = round.play(seat, move)
    assert len(round.shoe) == len(shoe) - len(round.drawn)
