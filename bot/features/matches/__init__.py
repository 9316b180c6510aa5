"""Duels and tournaments."""
