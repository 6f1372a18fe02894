"""Raids, arenas and weekly nights."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Index, Integer, Table, Text

from seabattle.storage.tables.columns import Instant, count, key, metadata, required, sparse

# The fields are described on `Event`. Members are named only in the next two tables.
events = Table(
    "events",
    metadata,
    key("id"),
    required("kind", Text),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    required("rule_set", Text),
    required("salvo", Boolean),
    required("stage", Text),
    required("starts_at", Instant),
    required("timer_since", Instant),
    required("deadline", Instant),
    Column("game_id", BigInteger),
    count("version"),
    count("minutes"),
    count("waves"),
    count("sinkings"),
    Column("wake_at", Instant),
    Index("events_server", "guild_id", "stage"),
    sparse("events_wake", "wake_at"),
)

# The fields are described on `ArenaPlayer`. An organiser who has not joined has no `joined_at`.
arena_players = Table(
    "arena_players",
    metadata,
    key("event_id"),
    key("user_id"),
    required("guild_id", BigInteger),
    required("name", Text),
    count("points"),
    count("streak"),
    count("played"),
    count("won"),
    Column("has_beaten_someone", Boolean),
    Column("is_paused", Boolean),
    Column("is_organiser", Boolean),
    Column("is_champion", Boolean),
    Column("joined_at", Instant),
    Column("game_id", BigInteger),  # Their latest, which may be over.
    Index("arena_players_user", "user_id"),
)

# Who fired each of a crew's shots. `number` is the shot's place in its wave.
raid_shots = Table(
    "raid_shots",
    metadata,
    key("event_id"),
    key("game_id"),
    key("number", Integer),
    required("guild_id", BigInteger),
    required("user_id", BigInteger),
    required("name", Text),
    required("is_hit", Boolean),
    Column("sank", Text),
    required("fired_at", Instant),
    Index("raid_shots_user", "user_id"),
)

# The fields are described on `Night`.
nights = Table(
    "nights",
    metadata,
    key("guild_id"),
    required("channel_id", BigInteger),
    required("weekday", Integer),
    required("minute", Integer),
    required("kind", Text),
    Column("role_id", BigInteger),
    Column("last_day", Date),
    Column("last_id", BigInteger),
    count("empty_weeks"),
    Column("wake_at", Instant),
    sparse("nights_wake", "wake_at"),
)
