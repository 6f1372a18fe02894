"""What is stored on members, whatever they play."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Text

from seabattle.db.tables import MemberData, expiry_column, key, required, sparse, table, time_column

# A member's settings. NULL means that one was never set.
players = table(
    "players",
    key("user_id"),
    Column("text_mode", Boolean),
    Column("pings", Boolean),
    Column("listed", Boolean),
    Column("remarks", Boolean),
    Column("language", Text),
    Column("usual_game", Text),  # The level and rules last chosen from a menu.
    Index("players_listed", "listed", "user_id"),
    member_data=MemberData.OWN_ROWS,
)

# Last known names, so that a leaderboard needs no member cache.
members = table(
    "members",
    key("guild_id"),
    key("user_id"),
    required("name", Text),
    Index("members_user", "user_id"),
    member_data=MemberData.OWN_ROWS,
)

# Members whom a server's managers have taken off its tables.
exclusions = table("exclusions", key("guild_id"), key("user_id"), member_data=MemberData.OWN_ROWS)

# Opponents whom a member never wants to meet again. `mark` is a keyed hash of the two ids.
blocks = table("blocks", key("user_id"), key("mark", Text), member_data=MemberData.OWN_ROWS)

# The touch board's links and sessions. The fields are described on `Pass`.
passes = table(
    "passes",
    key("digest", Text),  # The SHA-256 of a link's code or a session's token.
    required("is_link", Boolean),
    required("user_id", BigInteger),
    required("name", Text),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    required("place_kind", Text),
    required("language", Text),
    required("opens", Text),
    time_column("issued_at", nullable=False),
    expiry_column("until", nullable=False),
    Index("passes_member", "user_id"),
    member_data=MemberData.OWN_ROWS,
)

# The public games and events that a member has asked to follow from their channels.
watchers = table(
    "watchers",
    key("user_id"),
    key("subject", Text),
    required("guild_id", BigInteger),
    expiry_column("until", nullable=False),
    member_data=MemberData.OWN_ROWS,
)

# `mark` is a keyed hash, from which no id can be read. See `traces.py`.
traces = table(
    "traces",
    key("mark", Text),
    key("subject"),
    required("guild_id", BigInteger),
    expiry_column("until"),
    sparse("traces_until", "until"),
    member_data=MemberData.NONE,
)
