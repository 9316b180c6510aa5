"""Choose the kind of database that a URL names."""

from sqlalchemy import make_url

from bot.store.db.database import Database


def database_at(url: str) -> Database:
    """Only the backend in use is imported, because the other would take megabytes of memory."""
    if (parsed := make_url(url)).get_backend_name() == "sqlite":
        from bot.store.db.sqlite import SQLite

        return SQLite(parsed)
    from bot.store.db.postgresql import PostgreSQL

    return PostgreSQL(parsed)
