"""The database's tables, queries and transactions. Code outside this package works alike on SQLite and PostgreSQL."""
