import pytest

from engine.moves import Obstacle
from engine.payout import settle
from engine.rules import PRESETS, Contradiction
from engine.seat import Move
from tests.engine.games import cards, stacked


def test_the_european_dealer_is_dealt_one_card_and_draws_after_the_last_move():
    round = stacked("TS 9S 6H 8D 7D TC 2C", "european", seats=2)
    assert (round.dealer, round.seats[1].hands[0].cards) == (cards("6H"), cards("9S 7D"))
    assert round.unseen == round.shoe
    assert round.play(0, Move.STAND).play(1, Move.STAND).dealer == cards("6H TC 2C")


@pytest.mark.parametrize(
    ("deal", "moves", "dealer", "net"),
    [
        ("TS TH 6D KS", "hit", "TH", -1000),
        ("AS 9H KD", "", "9H", 1500),
        ("AS TH KD 2C", "", "TH 2C", 1500),
        ("AS TH KD AC", "", "TH AC", 0),
        ("TS AH 6D KS", "decline hit", "AH", -1000),
        ("TS AH 6D KS 2C", "insure hit", "AH 2C", -1500),
        ("TS AH 6D KS QC", "insure hit", "AH QC", 0),
        ("5S TH 6D KS AC", "double", "TH AC", -2000),
        ("5S TH 6D KS 5C 6C", "double", "TH 5C 6C", 0),
        ("AS TH AD KS QS AC", "split", "TH AC", -2000),
    ],
)
def test_without_a_hole_card_the_second_comes_only_if_chips_hang_on_it(deal, moves, dealer, net):
    round = stacked(deal, "european", moves=moves)
    assert (round.dealer, settle(round)[0].net) == (cards(dealer), net)


def test_without_a_hole_card_there_is_no_late_surrender():
    with pytest.raises(Contradiction, match=r"late_surrender.*hole_card"):
        PRESETS["vegas"].changed({"hole_card": "no"})


def test_a_split_ace_that_may_hit_may_neither_double_nor_split_again():
    round = stacked("AS 6H AD TC AC 5S", "vegas", moves="split", hit_split_aces=True)
    assert round.moves(0) == (Move.HIT, Move.STAND)
    assert round.obstacle(0, Move.DOUBLE) is Obstacle.AFTER_SPLIT
    assert round.play(0, Move.HIT).seats[0].hands[0].total.score == 17


def test_hitting_split_aces_needs_splits():
    with pytest.raises(Contradiction, match="max_hands"):
        PRESETS["standard"].changed({"max_hands": 1, "hit_split_aces": True})
