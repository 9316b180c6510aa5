"""A Discord on 127.0.0.1, for running the bot as a real process: killed, flooded and timed."""
