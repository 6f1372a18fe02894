"""Servers' choices and schedules, and the posts made to them."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Integer, Table, Text

from seabattle.storage.tables.columns import Instant, key, metadata, required, sparse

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
    sparse("servers_post", "post_at"),
    sparse("servers_champion", "champion_at"),
)

# A row is written before its post is sent, and `message_id` after.
posts = Table(
    "posts",
    metadata,
    key("guild_id"),
    key("day", Date),
    required("channel_id", BigInteger),
    required("tried_at", Instant),
    Column("message_id", BigInteger),
    Column("refresh_at", Instant),
    Column("crowns_week", Boolean),
    Column("crowns_month", Boolean),
    Column("crown_at", Instant),
    sparse("posts_refresh", "refresh_at"),
    sparse("posts_crown", "crown_at"),
)
