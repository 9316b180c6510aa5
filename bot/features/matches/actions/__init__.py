"""Entering, playing and ending matches."""
