"""`/verify` and `/seed`."""
