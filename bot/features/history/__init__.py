"""`/history`, and replays."""
