"""The result of a check, and a player's seed."""
