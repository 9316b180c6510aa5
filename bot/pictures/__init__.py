"""Draws the bot's pictures as PNGs. Callers pass in text that is already translated.

Nothing here depends on Discord.
"""
