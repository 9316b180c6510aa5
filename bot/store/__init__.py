"""The database: schema, queries, ledger and migrations. All SQL lives here."""
