"""Input that features share: one interaction, its handler, its answer and its errors.

A module put here is searched for handlers, as a feature's folder is.
"""
