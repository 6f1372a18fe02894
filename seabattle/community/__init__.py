"""What members have beyond one game: stats, tables, daily posts, settings and their data."""
