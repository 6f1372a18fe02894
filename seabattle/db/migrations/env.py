"""Alembic's entry point. The caller owns the connection and its one transaction.

Name a migration `NNNN_what.py`, with `revision = "NNNN"`. The tables have no foreign keys:
on SQLite, `batch_alter_table` rebuilds a table, and would silently cascade deletes.
"""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
