import numpy as np
import pytest

from bot.pictures.cards import HEIGHTS, spread
from bot.pictures.themes import Ink
from engine.cards import CARDS, Card

ROOMS = [(332, 144), (134, 103), (170, 77)]


@pytest.mark.parametrize("height", HEIGHTS)
def test_all_fifty_two_cards_and_the_back_differ(height):
    faces = {spread((card,), 200, height + 3).tobytes() for card in (*CARDS, None)}
    assert len(faces) == 53


@pytest.mark.parametrize(("width", "height"), ROOMS)
def test_the_longest_hands_fit(width, height):
    for count in range(1, 22):
        tall, wide = spread(CARDS[:count], width, height).shape
        assert wide <= width
        assert tall <= height


@pytest.mark.parametrize(("width", "height"), ROOMS)
@pytest.mark.parametrize("count", [4, 12])
def test_every_card_of_a_long_hand_shows(width, height, count):
    hand = CARDS[:count]
    swapped = [(*hand[:place], CARDS[-1], *hand[place + 1 :]) for place in range(count)]
    assert len({spread(each, width, height).tobytes() for each in (hand, *swapped)}) == count + 1


def test_a_covered_card_shows_nothing_below_its_index():
    fan = spread(tuple(map(Card.parse, ["KH", "AS", "9D", "2C"])), 170, 103)
    for left in (0, 31, 62):
        assert (fan[60:94, left + 1 : left + 28] == Ink.PAPER).all()


def test_no_felt_shows_where_cards_overlap():
    fan = spread(CARDS[:4], 170, 103)
    assert not np.isin(fan[:100, 6:-6], (Ink.FELT, Ink.SHADE)).any()
