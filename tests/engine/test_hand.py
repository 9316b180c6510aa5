import pytest

from engine import BlackjackHand, Card

WORTH = {"A": (1, 11), "T": (10,)} | {str(pips): (pips,) for pips in range(2, 10)}


def totals(ranks):
    """Every sum that the cards can make, with each ace tried both ways."""
    sums = {0}
    for rank in ranks:
        sums = {total + worth for total in sums for worth in WORTH[rank]}
    return sums


def every_hand():
    """Every set of cards that drawing on 21 or less can reach, from an endless shoe."""
    hands = {""}
    while hands:
        yield from hands
        alive = (hand for hand in hands if min(totals(hand)) <= 21)
        hands = {"".join(sorted(hand + rank)) for hand in alive for rank in WORTH}


def test_every_hand_that_can_occur_scores_its_best_total():
    card = {rank: Card.parse(f"{rank}S") for rank in WORTH}
    hands = list(every_hand())
    assert {"A" * 22, "ATTT"} <= set(hands)
    for ranks in hands:
        sums = totals(ranks)
        best = max((total for total in sums if total <= 21), default=min(sums))
        hand = BlackjackHand(card[rank] for rank in ranks)
        assert (hand.score, hand.is_soft, hand.is_bust) == (best, best > min(sums), best > 21)


@pytest.mark.parametrize("face", ["JS", "QH", "KD"])
def test_a_face_counts_ten(face):
    assert BlackjackHand([Card.parse(face)]).score == 10


def test_a_hand_starts_empty_and_keeps_its_cards_in_order():
    hand = BlackjackHand()
    assert (len(hand), hand.score, hand.is_soft, hand.is_bust) == (0, 0, False, False)
    hand.add(Card.parse("AS"))
    hand.add(Card.parse("5D"))
    assert (len(hand), str(hand[0]), str(hand[1]), hand.score) == (2, "AS", "5D", 16)
