"""Splits in shoes with few ranks, against dealing out every hand card by card."""

import pytest

from engine.odds import RANKS, advise_hand
from engine.rules import Rules
from engine.seat import Move
from tests.engine.odds.recursion import Recursion


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("max_hands", [2, 3, 4])
@pytest.mark.parametrize(
    ("pair", "upcard", "shoe"),
    [
        (8, 10, {1: 1, 8: 3, 10: 12}),
        (8, 6, {9: 4, 10: 12}),  # No card can match.
        (8, 6, {8: 20}),  # Every card does.
        (5, 7, {5: 1, 6: 3, 10: 14}),  # The last match comes before the last hand.
        (10, 1, {1: 2, 9: 1, 10: 15}),
        (1, 10, {1: 4, 6: 2, 10: 14}),
    ],
)
def test_a_split_is_worth_the_sum_of_its_hands(pair, upcard, shoe, max_hands):
    rules = Rules(decks=8, max_hands=max_hands, double_after_split=True, resplit_aces=True)
    unseen = tuple(shoe.get(rank, 0) for rank in RANKS)
    expected = Recursion(upcard, rules).split_hands(pair, unseen, 2, max_hands - 2)
    value = advise_hand([pair, pair], upcard, unseen, rules).values[Move.SPLIT]
    assert value == pytest.approx(expected, abs=1e-11)
