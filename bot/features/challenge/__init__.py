"""`/challenge`."""
