"""Connecting to SQLite and PostgreSQL, and committing to them. No table is named here."""
