"""The current format. Any change here needs a migration in `migrations/versions`."""

from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    text,
)

ALL_SERVERS = 0
"""The `guild_id` of a member's records and scores across all servers."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Instant(TypeDecorator[datetime]):
    """An aware datetime as Unix milliseconds, which both databases compare alike."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // _MILLISECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MILLISECOND


def _key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _count(name: str) -> Column[Any]:
    return Column(name, Integer, nullable=False, server_default="0")


def _sparse(name: str, *columns: str, unique: bool = False) -> Index:
    """An index of only the rows whose last indexed column is set."""
    where = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


def _seat(side: int) -> list[Column[Any]]:
    return [
        Column(f"player_{side}", BigInteger),
        _required(f"name_{side}", Text),
        _required(f"fleet_{side}", Text),
        _required(f"draft_{side}", Integer),
        _required(f"ready_{side}", Boolean),
        Column(f"rating_{side}", Double),
        Column(f"change_{side}", Double),
        Column(f"provisional_{side}", Boolean),
    ]


metadata = MetaData()

# The fields are described on `Match`. Ids are never reused, because old buttons carry them.
games = Table(
    "games",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _required("version", Integer),
    _required("mode", Text),
    _required("phase", Text),
    _required("guild_id", BigInteger),
    _required("channel_id", BigInteger),
    Column("message_id", BigInteger),
    _required("rule_set", Text),
    _required("touching", Boolean),
    _required("extra_shot", Boolean),
    Column("level", Text),
    Column("pace", Text),
    _required("rated", Boolean),
    Column("day", Date),
    *_seat(0),
    *_seat(1),
    _required("first_side", Integer),
    _required("shots", Text),
    _required("seed", Text),
    _required("salt", Text),
    _required("hints", Integer),
    Column("hinted_turn", Integer),
    Column("winner", Integer),
    Column("ending", Text),
    Column("rematch_side", Integer),
    Column("rematch_id", BigInteger),
    _required("created_at", Instant),
    Column("started_at", Instant),
    Column("ended_at", Instant),
    _required("timer_since", Instant),
    _required("deadline", Instant),
    _required("reminded", Boolean),
    Column("wake_at", Instant),
    Column("redraw_at", Instant),
    Column("notice", Text),
    Column("ping_id", BigInteger),
    Column("uncovered", Boolean),
    Column("place_kind", Text),
    Index("games_player_0", "player_0", "ended_at"),
    Index("games_player_1", "player_1", "ended_at"),
    Index("games_server", "guild_id", "ended_at"),
    _sparse("games_one_daily", "player_0", "day", unique=True),
    _sparse("games_wake", "wake_at"),
    _sparse("games_redraw", "redraw_at"),
    sqlite_autoincrement=True,
)

# The game that a member last opened or played in a channel, which their commands there act on.
current_games = Table(
    "current_games",
    metadata,
    _key("user_id"),
    _key("channel_id"),
    _required("guild_id", BigInteger),
    _required("game_id", BigInteger),
)

# The channels that a result has been shared in.
shares = Table(
    "shares",
    metadata,
    _key("user_id"),
    _key("game_id"),
    _key("channel_id"),
    _required("guild_id", BigInteger),
)

players = Table(
    "players",
    metadata,
    _key("user_id"),
    Column("text_mode", Boolean),
    Column("pings", Boolean),
    Column("listed", Boolean),
    Column("streak", Integer),
    Column("best_streak", Integer),
    Column("streak_day", Date),
)

# Last known names, so that a leaderboard needs no member cache.
members = Table(
    "members",
    metadata,
    _key("guild_id"),
    _key("user_id"),
    _required("name", Text),
    Index("members_user", "user_id"),
)

records = Table(
    "records",
    metadata,
    _key("guild_id"),
    _key("user_id"),
    _key("rule_set", Text),
    _key("level", Text),
    _required("played", Integer),
    _required("won", Integer),
    _required("streak", Integer),
    _required("best_streak", Integer),
    Column("best_seconds", Integer),
    Column("fewest_shots", Integer),
    Index("records_user", "user_id"),
)

duelists = Table(
    "duelists",
    metadata,
    _key("guild_id"),
    _key("user_id"),
    _key("rule_set", Text),
    _required("played", Integer),
    _required("won", Integer),
    _required("rating", Double),
    _required("deviation", Double),
    _required("volatility", Double),
    Column("rated_at", Instant),
    _count("rated_played"),
    _count("rated_won"),
    Index("duelists_user", "user_id"),
)

puzzles = Table(
    "puzzles", metadata, _key("day", Date), _required("fleet", Text), _required("par", Double)
)

scores = Table(
    "scores",
    metadata,
    _key("guild_id"),
    _key("day", Date),
    _key("user_id"),
    _required("shots", Integer),
    _required("seconds", Integer),
    Index("scores_user", "user_id", "guild_id", "day"),
)

# Keyed hashes that stop a second go at a daily after a member's data is deleted.
spent_dailies = Table("spent_dailies", metadata, _key("day", Date), _key("mark", Text))

servers = Table(
    "servers",
    metadata,
    _key("guild_id"),
    Column("timezone", Text),
    Column("channel_id", BigInteger),
    Column("post_minute", Integer),
    Column("role_id", BigInteger),
    Column("post_at", Instant),
    Column("paused", Text),
    Column("left_at", Instant),
    Column("without_bot", Boolean),
    _sparse("servers_post", "post_at"),
)

# A row is written before its post is sent, and `message_id` after.
posts = Table(
    "posts",
    metadata,
    _key("guild_id"),
    _key("day", Date),
    _required("channel_id", BigInteger),
    _required("tried_at", Instant),
    Column("message_id", BigInteger),
    Column("refresh_at", Instant),
    _sparse("posts_refresh", "refresh_at"),
)

# A shard's number means nothing without the number of shards that there were.
heartbeats = Table(
    "heartbeats",
    metadata,
    _key("shard_count", Integer),
    _key("shard", Integer),
    _required("alive_at", Instant),
)

outages = Table(
    "outages",
    metadata,
    _key("shard_count", Integer),
    _key("shard", Integer),
    _key("since", Instant),
    _required("until", Instant),
)

# Times when Discord had lost one server.
server_outages = Table(
    "server_outages",
    metadata,
    _key("guild_id"),
    _key("since", Instant),
    _required("until", Instant),
)

# The installation's secret, and a digest of the commands last registered.
installation = Table("installation", metadata, _key("key", Text), _required("value", Text))
