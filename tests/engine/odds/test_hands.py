"""Advice for a hand on its own, at the edges of what a game can hold."""

import pytest

from engine.odds import RANKS, advise_hand, dealer_chances, full_shoe, remove
from engine.odds.counts import Impossible
from engine.rules import PRESETS, Rules
from engine.seat import Move

DECK = full_shoe(1)


def only(copies):
    return tuple(copies.get(rank, 0) for rank in RANKS)


def refusal(function, *arguments):
    with pytest.raises(Impossible) as caught:
        function(*arguments)
    return str(caught.value)


@pytest.mark.parametrize(
    ("player", "upcard", "unseen", "cause"),
    [
        ([], 6, DECK, "at least two cards, not none"),
        ([1], 6, DECK, "at least two cards, not A"),
        ([10, 9, 3], 6, DECK, "the hand 10 9 3 is bust at 22"),
        ([10, 6], 9, only({10: 3}), "too few cards"),
        ([10, 6], 1, only({10: 9}), "can only be 10,"),
        ([10, 6], 10, only({1: 32}), "can only be A,"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_cause(player, upcard, unseen, cause):
    assert cause in refusal(advise_hand, player, upcard, unseen, Rules())


@pytest.mark.parametrize(("aces", "splits"), [(0, False), (29, False), (30, True)])
def test_a_shoe_must_cover_the_dealer_and_each_hand(aces, splits):
    advice = advise_hand([8, 8], 10, only({1: aces, 10: 3}), Rules())
    assert (Move.SPLIT in advice.values) is splits


def test_the_dealer_alone_needs_26_points():
    assert dealer_chances(6, only({10: 2}), False).bust == 1
    assert "too few cards" in refusal(dealer_chances, 5, only({10: 2}), False)


@pytest.mark.parametrize(("pays", "value"), [("3:2", 1.5), ("6:5", 1.2)])
def test_a_natural_is_worth_what_the_house_pays(pays, value):
    advice = advise_hand([1, 10], 6, DECK, Rules().changed({"blackjack_pays": pays}))
    assert (advice.values, advice.bust) == ({Move.STAND: value}, None)


def test_any_other_21_can_still_push():
    for player, preset in (([1, 10], "simple"), ([7, 7, 7], "standard")):
        assert 0.8 < advise_hand(player, 6, DECK, PRESETS[preset]).values[Move.STAND] < 1


def test_a_shoe_gives_up_no_more_copies_than_it_holds():
    assert remove(DECK, [1] * 4)[0] == 0
    assert refusal(remove, DECK, [1] * 5) == "the card A is used 5 times, but the shoe holds 4"
    assert "10 (T, J, Q or K) is used 17 times" in refusal(remove, DECK, [10] * 17)
