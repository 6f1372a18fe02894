"""The installation, and the times when it was out of reach."""

from sqlalchemy import Integer, Table, Text

from seabattle.storage.tables.columns import Instant, key, metadata, required

# A shard's number means nothing without the number of shards that there were.
heartbeats = Table(
    "heartbeats",
    metadata,
    key("shard_count", Integer),
    key("shard", Integer),
    required("alive_at", Instant),
)

outages = Table(
    "outages",
    metadata,
    key("shard_count", Integer),
    key("shard", Integer),
    key("since", Instant),
    required("until", Instant),
)

# Times when Discord reported one server as unavailable.
server_outages = Table(
    "server_outages",
    metadata,
    key("guild_id"),
    key("since", Instant),
    required("until", Instant),
)

# The installation's secret, and a digest of the commands last registered.
installation = Table("installation", metadata, key("key", Text), required("value", Text))
