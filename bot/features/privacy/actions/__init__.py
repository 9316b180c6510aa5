"""Exporting, deleting and purging."""
