"""Badges, and the line that a result gains when there is something to say."""
