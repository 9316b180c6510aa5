"""The handlers and jobs of the shop."""
