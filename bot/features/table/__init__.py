"""`/blackjack`: betting, playing, the clocks, and the table's message."""
