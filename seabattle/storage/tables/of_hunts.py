"""Open hunts, who started them, and who has had a go."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from seabattle.storage.tables.columns import Instant, key, metadata, required, sparse

# The fields are described on `Hunt`. It names no member, which keeps its fleet out of exports.
hunts = Table(
    "hunts",
    metadata,
    key("id"),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    required("place_kind", Text),
    required("language", Text),
    required("rule_set", Text),
    required("fleet", Text),
    required("is_hand_placed", Boolean),
    required("minutes", Integer),
    required("opened_at", Instant),
    required("timer_since", Instant),
    required("deadline", Instant),
    Column("closed_at", Instant),
    Column("wake_at", Instant),
    sparse("hunts_wake", "wake_at"),
)

# While a member is still placing the fleet, this row is there and the hunt's is not.
hunt_starters = Table(
    "hunt_starters",
    metadata,
    key("hunt_id"),
    required("user_id", BigInteger),
    required("guild_id", BigInteger),
    required("name", Text),
    required("minutes", Integer),
    Column("game_id", BigInteger),
    Index("hunt_starters_user", "user_id"),
)

# Names are kept here, since `members` covers only servers. `shots` is set once the fleet is sunk.
hunters = Table(
    "hunters",
    metadata,
    key("hunt_id"),
    key("user_id"),
    required("guild_id", BigInteger),
    required("name", Text),
    required("game_id", BigInteger),
    Column("shots", Integer),
    Index("hunters_user", "user_id", "game_id"),
)

# Keyed hashes that stop a go at a fleet which a member knew before their data was deleted.
spent_hunts = Table("spent_hunts", metadata, key("hunt_id"), key("mark", Text))
