"""The boards and the hall of fame."""
