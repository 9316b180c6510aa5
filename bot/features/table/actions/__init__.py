"""What players and the clocks do at a table."""
