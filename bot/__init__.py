"""A blackjack bot for Discord. docs/architecture.md is the map."""
