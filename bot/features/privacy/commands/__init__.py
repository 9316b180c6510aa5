"""Handlers for a player's data, and for a server's."""
