"""Members' settings, names and running totals."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Double, Index, Integer, Table, Text, false

from seabattle.storage.tables.columns import (
    Instant,
    count,
    key,
    metadata,
    partial_index,
    required,
    sparse,
)

players = Table(
    "players",
    metadata,
    key("user_id"),
    Column("text_mode", Boolean),
    Column("pings", Boolean),
    Column("listed", Boolean),
    Column("streak", Integer),
    Column("best_streak", Integer),
    Column("streak_day", Date),
    Column("language", Text),
    Column("usual_game", Text),  # The level and rules last chosen from a menu.
    Column("remind_in", BigInteger),  # The server in which they want streak reminders.
    sparse("players_reminded", "remind_in"),
    Index("players_listed", "listed", "user_id"),
    Index("players_streak", "streak_day", "streak", "user_id"),
)

# Last known names, so that a leaderboard needs no member cache.
members = Table(
    "members",
    metadata,
    key("guild_id"),
    key("user_id"),
    required("name", Text),
    Index("members_user", "user_id"),
)

records = Table(
    "records",
    metadata,
    key("guild_id"),
    key("user_id"),
    key("rule_set", Text),
    key("level", Text),
    required("played", Integer),
    required("won", Integer),
    required("streak", Integer),
    required("best_streak", Integer),
    Column("best_seconds", Integer),
    Column("fewest_shots", Integer),
    Column("strength", Integer),  # The level's rank, set only on the hardest that has a record.
    Index("records_user", "user_id"),
    partial_index(
        "records_order",
        "strength IS NOT NULL",
        *("guild_id", "rule_set", "strength", "fewest_shots", "user_id"),
    ),
)

duelists = Table(
    "duelists",
    metadata,
    key("guild_id"),
    key("user_id"),
    key("rule_set", Text),
    required("played", Integer),
    required("won", Integer),
    required("rating", Double),
    required("deviation", Double),
    required("volatility", Double),
    Column("rated_at", Instant),
    count("rated_played"),
    count("rated_won"),
    Column("established", Boolean, nullable=False, server_default=false()),
    Index("duelists_user", "user_id"),
    sparse(
        "duelists_order", "guild_id", "rule_set", "established", "rating", "user_id", "rated_at"
    ),
)
