"""Connections, the writer, migrations and the way to declare a table. No feature's queries."""
