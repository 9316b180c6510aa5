"""The odds against the real round, with every order of the cards played out and paid."""

from dataclasses import replace
from functools import reduce

import pytest

from engine.cards import CARDS
from engine.odds import advise, advise_hand, count_ranks, remove
from engine.odds.openings import edge_off
from engine.payout import settle
from engine.round import Round
from engine.rules import PRESETS
from engine.seat import Move
from engine.shoe import OutOfCards, Shoe, Stack
from tests.engine.games import cards
from tests.engine.odds.reference import exactly

EUROPEAN = replace(PRESETS["european"], insurance=False)
BET = 100


def shoe_of(text):
    return Shoe(bytes(map(cards(text).count, CARDS)))


def mean_net(rules, shoe, choose, stack=(), moves=()):
    """Replay a round, and branch on every card that it needs beyond `stack`."""
    try:
        round = Round.deal(rules, shoe, Stack(stack), [BET])
        round = reduce(lambda round, move: round.play(0, move), moves, round)
    except OutOfCards:
        left = reduce(Shoe.without, stack, shoe)
        return sum(
            copies / len(left) * mean_net(rules, shoe, choose, (*stack, card), moves)
            for card, copies in zip(CARDS, left.counts, strict=True)
            if copies
        )
    if round.is_over:
        return settle(round)[0].net / BET
    return mean_net(rules, shoe, choose, stack, (*moves, choose(round)))


@pytest.mark.parametrize("hole_card", [True, False])
def test_following_the_hints_earns_the_computed_edge(hole_card):
    rules = replace(EUROPEAN, max_hands=1, hole_card=hole_card)
    shoe = shoe_of("AS 5S 6S 6S" + " TS" * 8)
    played = mean_net(rules, shoe, lambda round: advise(round, 0).best)
    assert played == exactly(-edge_off(rules, count_ranks(shoe)))


@pytest.mark.parametrize("hit_split_aces", [True, False])
def test_split_aces_against_a_ten_earn_what_the_hint_says(hit_split_aces):
    rules = replace(EUROPEAN, hit_split_aces=hit_split_aces)
    shoe, deal = shoe_of("AS AS AS 9S 9S" + " TS" * 8), cards("AS TS AS")

    def as_if_alone(round):
        hand = round.seats[0].hands[round.seats[0].active].ranks
        unseen = remove(count_ranks(shoe), [*hand, 1, 10])
        return max(round.moves(0), key=advise_hand(hand, 10, unseen, rules).values.get)

    promised = advise(Round.deal(rules, shoe, Stack(deal), [BET]), 0).values[Move.SPLIT]
    assert mean_net(rules, shoe, as_if_alone, deal, (Move.SPLIT,)) == exactly(promised)
