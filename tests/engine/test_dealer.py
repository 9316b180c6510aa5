import pytest

from engine import BlackjackDealer, Card
from tests.engine.games import cards

PIPS = dict(enumerate("A23456789T", start=1))
HARD = {total: f"{PIPS[total // 2]}S {PIPS[total - total // 2]}H" for total in range(4, 21)}
HARD |= {21: "TS 6H 5D"}
SOFT = {11 + pips: f"AS {rank}H" for pips, rank in PIPS.items()}
TWO = Card.parse("2C")


def holding(text, **rule):
    dealer = BlackjackDealer(**rule)
    assert all(dealer.take(card) for card in cards(text))
    return dealer


@pytest.mark.parametrize(
    ("hands", "rule", "stays_from"),
    [
        (HARD, {}, 17),
        (SOFT, {}, 17),
        (HARD, {"hit_soft_17": True}, 17),
        (SOFT, {"hit_soft_17": True}, 18),
    ],
)
def test_the_dealer_draws_or_stays_on_every_total(hands, rule, stays_from):
    for total, text in hands.items():
        dealer = holding(text, **rule)
        held = len(dealer.hand)
        assert dealer.hand.score == total
        assert dealer.is_staying is (total >= stays_from)
        assert dealer.take(TWO) is (total < stays_from)
        assert len(dealer.hand) == held + (total < stays_from)


def test_a_bust_dealer_is_not_staying_and_takes_nothing():
    dealer = holding("TS 6H KD")
    assert (dealer.is_staying, dealer.take(TWO), dealer.hand.score) == (False, False, 26)


def test_a_reset_dealer_is_as_new():
    dealer = holding("TS 7H")
    dealer.reset()
    assert (len(dealer.hand), dealer.is_staying, dealer.take(TWO)) == (0, False, True)
