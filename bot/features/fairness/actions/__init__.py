"""Checking a round, and choosing a seed."""
