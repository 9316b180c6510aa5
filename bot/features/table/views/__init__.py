"""What a table shows, and what a player is told about their bet."""
