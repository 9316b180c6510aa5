"""Splits in shoes with few ranks, against dealing out every hand card by card."""

from dataclasses import replace

import pytest

from engine.odds import RANKS, advise_hand
from engine.rules import Rules
from engine.seat import Move
from tests.engine.odds.recursion import Recursion


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("max_hands", [2, 3, 4])
@pytest.mark.parametrize(
    ("pair", "upcard", "shoe"),
    [
        (8, 10, {1: 1, 8: 3, 10: 12}),
        (8, 6, {9: 4, 10: 12}),  # No card can match.
        (8, 6, {8: 20}),  # Every card does.
        (5, 7, {5: 1, 6: 3, 10: 14}),  # The last match comes before the last hand.
        (10, 1, {1: 2, 9: 1, 10: 15}),
        (2, 10, {1: 1, 2: 1, 9: 3, 10: 12}),  # A double after the split may meet a natural.
        (1, 10, {1: 4, 6: 2, 10: 14}),
    ],
)
def test_a_split_is_worth_the_sum_of_its_hands(pair, upcard, shoe, max_hands, hole_card):
    rules = Rules(
        decks=8,
        max_hands=max_hands,
        double_after_split=True,
        resplit_aces=True,
        hole_card=hole_card,
    )
    unseen = tuple(shoe.get(rank, 0) for rank in RANKS)
    expected = Recursion(upcard, rules).split_hands(pair, unseen, 2, max_hands - 2)
    value = advise_hand([pair, pair], upcard, unseen, rules).values[Move.SPLIT]
    assert value == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("resplit_aces", [True, False])
@pytest.mark.parametrize("upcard", [6, 10])
def test_split_aces_that_may_hit_do_so_but_never_double(upcard, resplit_aces, hole_card):
    rules = Rules(
        max_hands=3, double_after_split=True, resplit_aces=resplit_aces, hole_card=hole_card
    )
    unseen, hitting = (2, 0, 0, 0, 3, 0, 0, 0, 0, 11), replace(rules, hit_split_aces=True)
    expected = Recursion(upcard, hitting).split_hands(1, unseen, 2, int(resplit_aces))
    value = advise_hand([1, 1], upcard, unseen, hitting).values[Move.SPLIT]
    assert value == pytest.approx(expected, abs=1e-11)
    assert value > advise_hand([1, 1], upcard, unseen, rules).values[Move.SPLIT] + 1e-4
