"""Who is signed in to the touch board, and what they may watch there."""

from sqlalchemy import BigInteger, Boolean, Index, Table, Text

from seabattle.storage.tables.columns import Instant, key, metadata, required

# The fields are described on `Pass`.
passes = Table(
    "passes",
    metadata,
    key("digest", Text),  # The SHA-256 of a link's code or a session's token.
    required("is_link", Boolean),
    required("user_id", BigInteger),
    required("name", Text),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    required("place_kind", Text),
    required("language", Text),
    required("opens", Text),
    required("issued_at", Instant),
    required("until", Instant),
    Index("passes_member", "user_id"),
)

# The public games and events that a member has asked to follow from their channels.
watchers = Table(
    "watchers",
    metadata,
    key("user_id"),
    key("subject", Text),
    required("guild_id", BigInteger),
    required("until", Instant),
)
