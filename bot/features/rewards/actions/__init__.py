"""Earning badges, as a round settles or from a player's past."""
