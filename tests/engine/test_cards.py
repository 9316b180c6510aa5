from random import Random

import pytest

from engine import Card, Deck


def dealt_out(deck):
    return [deck.deal() for _ in range(len(deck))]


@pytest.mark.parametrize("text", ["TD", "10D", "td", " 10d\n"])
def test_a_card_is_read_however_it_is_written(text):
    card = Card.parse(text)
    assert (card.rank, card.suit, card.rank.label, str(card)) == ("T", "D", "10", "TD")


@pytest.mark.parametrize("text", ["", "T", "1D", "11D", "DT", "TDD", "A10", "TX"])
def test_what_is_not_a_card_is_named(text):
    with pytest.raises(ValueError, match=f"'{text}' is not a card"):
        Card.parse(text)


def test_a_deck_deals_each_of_52_cards_once_and_then_no_more():
    deck = Deck()
    deck.shuffle(Random(1))
    assert sorted(map(str, dealt_out(deck))) == sorted(
        rank + suit for rank in "A23456789TJQK" for suit in "SHDC"
    )
    assert len(deck) == 0
    with pytest.raises(IndexError, match="empty"):
        deck.deal()


def test_a_shuffle_depends_on_its_generator_alone():
    decks = [Deck(), Deck(), Deck()]
    for deck, seed in zip(decks, (1, 1, 2), strict=True):
        deck.shuffle(Random(seed))
    first, again, other = map(dealt_out, decks)
    assert first == again != other
