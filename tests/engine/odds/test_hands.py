"""Advice for a hand on its own, at the edges of what a game can hold."""

import pytest

from engine.cards import Card
from engine.odds import RANKS, advise_hand, chart, dealer_chances, full_shoe, house_edge, remove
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


def test_without_a_hole_card_a_natural_may_still_push():
    advice = advise_hand([1, 10], 1, remove(DECK, [1, 10, 1]), Rules(hole_card=False))
    assert advice.values == {Move.STAND: pytest.approx(1.5 * 34 / 49)}


@pytest.mark.parametrize(
    "hand", [["K", "6"], "K6", "10 6", ["10", 6], ("ks", "6♥"), [Card.parse("QD"), "six"]]
)
def test_cards_may_be_given_as_text(hand):
    assert remove(DECK, hand) == remove(DECK, [10, 6])
    assert advise_hand(hand, "a", DECK, Rules()) == advise_hand([10, 6], 1, DECK, Rules())
    assert dealer_chances("10", DECK, False) == dealer_chances(10, DECK, False)
    assert house_edge(Rules(), removed=hand) == house_edge(Rules(), removed=[10, 6])


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (advise_hand, (["K", "X"], 6, DECK, Rules()), "'X' is not a card"),
        (advise_hand, ([13, 6], 6, DECK, Rules()), "13 is not a rank"),
        (advise_hand, ([10, 6], "55", DECK, Rules()), "the upcard is one card, not '55'"),
        (advise_hand, ([10, 6], 5, ["K", "6"], Rules()), "a shoe is ten counts"),
        (dealer_chances, (11, DECK, False), "11 is not a rank"),
        (dealer_chances, (5, (-1,) * 10, False), "a shoe is ten counts"),
        (remove, (DECK, [0]), "0 is not a rank"),
        (remove, (6, [5]), "a shoe is ten counts"),
        (chart, (Rules(), [None]), "None is not a rank"),
        (house_edge, (Rules(), "55555"), "the card 5 is used 5 times"),
    ],
)
def test_what_is_not_a_card_or_a_shoe_is_named(function, arguments, cause):
    assert cause in refusal(function, *arguments)
