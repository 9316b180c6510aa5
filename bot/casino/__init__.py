"""The rules of money and tables that features share. Nothing here knows Discord."""
