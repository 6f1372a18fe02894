"""Each day's fleet, and the scores made on it."""

from sqlalchemy import Date, Double, Index, Integer, Table, Text

from seabattle.storage.tables.columns import key, metadata, required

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
    Index("scores_user", "user_id", "guild_id", "day"),
)

# Keyed hashes that stop a second go at a daily after a member's data is deleted.
spent_dailies = Table("spent_dailies", metadata, key("day", Date), key("mark", Text))
