"""Servers' choices and schedules, and the posts made to them."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Index, Integer, Table, Text

from seabattle.storage.tables.columns import Instant, count, key, metadata, required, sparse

servers = Table(
    "servers",
    metadata,
    key("guild_id"),
    Column("timezone", Text),
    Column("channel_id", BigInteger),
    Column("post_minute", Integer),
    Column("role_id", BigInteger),
    Column("post_at", Instant),
    Column("paused", Text),
    Column("left_at", Instant),
    Column("without_bot", Boolean),
    Column("game_channels", Text),
    Column("language", Text),
    Column("duel_threads", Boolean),
    Column("challenge_role_id", BigInteger),
    Column("role_pinged_at", Instant),
    Column("champion_role_id", BigInteger),
    Column("champion_at", Instant),
    Column("remind_at", Instant),
    sparse("servers_remind", "remind_at"),
    sparse("servers_post", "post_at"),
    sparse("servers_champion", "champion_at"),
)

# The fields are described on `KeptPost`. A row is written before its post is sent.
posts = Table(
    "posts",
    metadata,
    key("kind", Text),
    key("subject"),
    key("guild_id"),
    required("channel_id", BigInteger),
    Column("place_kind", Text),
    Column("message_id", BigInteger),
    Column("tried_at", Instant),
    count("changes"),
    Column("failing_since", Instant),
    Column("refresh_at", Instant),
    Column("can_wait", Boolean),
    Column("role_id", BigInteger),
    # Only a daily post has these.
    Column("day", Date),
    Column("crowns_week", Boolean),
    Column("crowns_month", Boolean),
    Column("crown_at", Instant),
    Index("posts_server", "guild_id", "day"),
    sparse("posts_refresh", "refresh_at"),
    sparse("posts_crown", "crown_at"),
)
