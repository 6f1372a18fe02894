"""Each day's fleet, and the scores made on it."""

from sqlalchemy import Boolean, Column, Date, Double, Index, Integer, Table, Text

from seabattle.storage.tables.columns import key, metadata, partial_index, required

puzzles = Table(
    "puzzles", metadata, key("day", Date), required("fleet", Text), required("par", Double)
)

scores = Table(
    "scores",
    metadata,
    key("guild_id"),
    key("day", Date),
    key("user_id"),
    required("shots", Integer),
    required("seconds", Integer),
    Column("struck", Boolean),  # True or NULL.
    Index("scores_user", "user_id", "guild_id", "day"),
    partial_index("scores_unlikely", "shots <= 21", "guild_id", "day"),
)

# Keyed hashes that stop a second go at a daily after a member's data is deleted.
spent_dailies = Table("spent_dailies", metadata, key("day", Date), key("mark", Text))
