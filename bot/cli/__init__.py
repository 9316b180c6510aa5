"""The `blackjack` command."""
