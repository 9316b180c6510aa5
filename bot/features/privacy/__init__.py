"""`/privacy`, and the purge of servers that the bot has left."""
