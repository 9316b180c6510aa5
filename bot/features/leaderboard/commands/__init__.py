"""The handlers of `/leaderboard`."""
