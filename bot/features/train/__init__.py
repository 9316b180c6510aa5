"""`/train`."""
