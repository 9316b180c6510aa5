"""Offers of a duel, and a tournament's board."""
