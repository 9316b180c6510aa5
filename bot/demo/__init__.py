"""The unchanged bot on a simulated server, in a browser. Only this package knows simcord."""
