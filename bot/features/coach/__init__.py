"""Hint, Review and `/strategy`, and the reviews that run in the background."""
