"""Connections and transactions, for SQLite and for PostgreSQL."""
