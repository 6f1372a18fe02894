"""One folder for each feature, which holds its mode, tables, queries and timed work."""
