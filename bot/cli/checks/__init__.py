"""The checks of `blackjack doctor`. Each names the cause and the fix of what it finds."""
