"""`/limits`: loss limits and breaks."""
