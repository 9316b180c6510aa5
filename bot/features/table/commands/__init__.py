"""`/blackjack` and the table's buttons."""
