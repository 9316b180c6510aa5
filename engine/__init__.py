"""The game of blackjack as pure values: no I/O, no clock, no global randomness."""

from engine.cards import Card, Deck
from engine.dealer import BlackjackDealer
from engine.hand import BlackjackHand

__all__ = ["BlackjackDealer", "BlackjackHand", "Card", "Deck"]
