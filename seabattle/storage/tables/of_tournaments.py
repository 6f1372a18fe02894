"""Tournaments, who is in them, and how far they have got."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from seabattle.storage.tables.columns import Instant, count, key, metadata, required, sparse

# The fields are described on `Tournament`. Members are named only in the next two tables, so
# that deleting a member's data leaves the tournament standing.
tournaments = Table(
    "tournaments",
    metadata,
    key("id"),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    required("rule_set", Text),
    required("salvo", Boolean),
    required("pace", Text),
    required("stage", Text),
    required("closes_at", Instant),
    required("starts_itself", Boolean),
    count("size"),
    count("changes"),
    Column("blocked_since", Instant),
    Column("unanswered", Boolean),
    Column("is_night", Boolean),
    count("version"),
    Column("wake_at", Instant),
    Index("tournaments_server", "guild_id", "stage"),
    sparse("tournaments_wake", "wake_at"),
)

tournament_organisers = Table(
    "tournament_organisers",
    metadata,
    key("tournament_id"),
    required("guild_id", BigInteger),
    required("user_id", BigInteger),
    required("name", Text),
    Index("tournament_organisers_user", "user_id"),
)

# `number` is the order of joining.
tournament_entrants = Table(
    "tournament_entrants",
    metadata,
    key("tournament_id"),
    key("user_id"),
    required("guild_id", BigInteger),
    required("name", Text),
    required("number", Integer),
    Column("seed", Integer),
    Column("has_withdrawn", Boolean),
    Index("tournament_entrants_user", "user_id"),
)

# A pairing gets its row with its game, or with its `winner`, a seed, if it needs no game.
tournament_pairings = Table(
    "tournament_pairings",
    metadata,
    key("tournament_id"),
    key("round_of", Integer),
    key("slot", Integer),
    required("guild_id", BigInteger),
    Column("game_id", BigInteger),
    Column("winner", Integer),
)
