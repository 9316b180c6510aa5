"""From the bytes of a file to its rows. Nothing here needs a database."""
