"""The controls behind **Import or export…** in `/casino`."""
