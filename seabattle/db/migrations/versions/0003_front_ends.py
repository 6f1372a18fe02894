"""What several front ends and more kinds of post need: each step says what it changes."""

from datetime import date
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_the_cover()
    _keep_every_post_in_one_table()
    _add_flags()
    _add_what_deletion_needs()
    _add_the_touch_board()
    _add_streak_reminders()
    _add_game_nights()


def _add_the_cover() -> None:
    op.add_column("games", sa.Column("covered", sa.Boolean()))
    op.execute(
        "UPDATE games SET covered = true "
        "WHERE mode = 'pass-and-play' AND ended_at IS NULL AND uncovered IS NOT true"
    )


def _keep_every_post_in_one_table() -> None:
    op.execute("CREATE TABLE old_posts AS SELECT * FROM posts")
    op.drop_table("posts")
    op.create_table(
        "posts",
        sa.Column("kind", sa.Text(), primary_key=True),
        _key("subject"),
        _key("guild_id"),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("place_kind", sa.Text()),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("tried_at", sa.BigInteger()),
        sa.Column("changes", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("failing_since", sa.BigInteger()),
        sa.Column("refresh_at", sa.BigInteger()),
        sa.Column("can_wait", sa.Boolean()),
        sa.Column("day", sa.Date()),
        sa.Column("crowns_week", sa.Boolean()),
        sa.Column("crowns_month", sa.Boolean()),
        sa.Column("crown_at", sa.BigInteger()),
    )
    epoch = date(2026, 1, 1)
    days_since = (
        f"CAST(julianday(day) - julianday('{epoch}') AS INTEGER)"
        if op.get_bind().dialect.name == "sqlite"
        else f"(day - DATE '{epoch}')"
    )
    into = "INSERT INTO posts (kind, subject, guild_id, channel_id, message_id, tried_at"
    daily = "refresh_at, day, crowns_week, crowns_month, crown_at"
    for statement in (
        f"{into}, {daily}) SELECT 'daily', {days_since} + {epoch.toordinal()}, guild_id, "
        f"channel_id, message_id, tried_at, {daily} FROM old_posts",
        f"{into}, place_kind, refresh_at) SELECT 'hunt', id, guild_id, channel_id, message_id, "
        "opened_at, place_kind, refresh_at FROM hunts",
        # A tournament kept its old post's id while it was sending a new one.
        f"{into}) SELECT 'tournament', id, guild_id, channel_id, "
        "CASE WHEN post_tried_at IS NULL THEN message_id END, post_tried_at FROM tournaments",
        f"{into}) SELECT 'tournament-news', id, guild_id, channel_id, "
        "CASE WHEN news_sent THEN 0 END, news_tried_at FROM tournaments "
        "WHERE news_sent OR news_tried_at IS NOT NULL",
    ):
        op.execute(statement)
    op.drop_table("old_posts")
    op.create_index("posts_server", "posts", ["guild_id", "day"])
    _index_where_set("posts_refresh", "posts", "refresh_at")
    _index_where_set("posts_crown", "posts", "crown_at")

    op.drop_index("hunts_refresh", "hunts")
    for table, columns in {
        "hunts": ("message_id", "changes", "refresh_at"),
        "tournaments": ("message_id", "post_tried_at", "news_tried_at", "news_sent"),
    }.items():
        for column in columns:
            op.drop_column(table, column)


def _add_flags() -> None:
    for table, column in (
        ("current_games", "in_doubt"),
        ("tournaments", "unanswered"),
        ("tournament_entrants", "has_withdrawn"),
    ):
        op.add_column(table, sa.Column(column, sa.Boolean()))


def _add_what_deletion_needs() -> None:
    op.add_column("shares", sa.Column("message_id", sa.BigInteger()))
    op.create_table(
        "traces",
        sa.Column("mark", sa.Text(), primary_key=True),
        _key("subject"),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("until", sa.BigInteger()),
    )
    _index_where_set("traces_until", "traces", "until")
    unplayed = sa.text("mode = 'duel' AND started_at IS NULL")
    op.create_index(
        "games_unplayed", "games", ["ended_at"], sqlite_where=unplayed, postgresql_where=unplayed
    )


def _add_the_touch_board() -> None:
    op.add_column("players", sa.Column("usual_game", sa.Text()))
    for side in (0, 1):
        op.add_column("games", sa.Column(f"on_page_{side}", sa.Boolean()))
    op.create_table(
        "passes",
        sa.Column("digest", sa.Text(), primary_key=True),
        *_required(sa.Boolean(), "is_link"),
        *_required(sa.BigInteger(), "user_id", "guild_id", "channel_id", "issued_at", "until"),
        *_required(sa.Text(), "name", "place_kind", "language", "opens"),
    )
    op.create_index("passes_member", "passes", ["user_id"])
    op.create_table(
        "watchers",
        _key("user_id"),
        sa.Column("subject", sa.Text(), primary_key=True),
        *_required(sa.BigInteger(), "guild_id", "until"),
    )


def _add_streak_reminders() -> None:
    op.add_column("players", sa.Column("remind_in", sa.BigInteger()))
    op.add_column("servers", sa.Column("remind_at", sa.BigInteger()))
    _index_where_set("players_reminded", "players", "remind_in")
    _index_where_set("servers_remind", "servers", "remind_at")


def _add_game_nights() -> None:
    big, flag, text = sa.BigInteger(), sa.Boolean(), sa.Text()
    for table, columns in {
        "games": [*_optional(big, "event_id"), *_optional(flag, "quiet")],
        "tournaments": [*_optional(flag, "is_night"), *_counts("version")],
        "posts": _optional(big, "role_id"),
    }.items():
        for column in columns:
            op.add_column(table, column)
    op.create_table(
        "events",
        _key("id"),
        *_required(text, "kind", "rule_set", "stage"),
        *_required(big, "guild_id", "channel_id", "starts_at", "timer_since", "deadline"),
        *_required(flag, "salvo"),
        *_optional(big, "game_id", "wake_at"),
        *_counts("version", "minutes", "waves", "sinkings"),
    )
    op.create_index("events_server", "events", ["guild_id", "stage"])
    _index_where_set("events_wake", "events", "wake_at")
    op.create_table(
        "arena_players",
        *map(_key, ("event_id", "user_id")),
        *_required(big, "guild_id"),
        *_required(text, "name"),
        *_counts("points", "streak", "played", "won"),
        *_optional(flag, "has_beaten_someone", "is_paused", "is_organiser", "is_champion"),
        *_optional(big, "joined_at", "game_id"),
    )
    op.create_index("arena_players_user", "arena_players", ["user_id"])
    op.create_table(
        "raid_shots",
        *map(_key, ("event_id", "game_id")),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        *_required(big, "guild_id", "user_id", "fired_at"),
        *_required(text, "name"),
        *_required(flag, "is_hit"),
        *_optional(text, "sank"),
    )
    op.create_index("raid_shots_user", "raid_shots", ["user_id"])
    op.create_table(
        "nights",
        _key("guild_id"),
        *_required(big, "channel_id"),
        *_required(sa.Integer(), "weekday", "minute"),
        *_required(text, "kind"),
        *_optional(big, "role_id", "last_id", "wake_at"),
        *_optional(sa.Date(), "last_day"),
        *_counts("empty_weeks"),
    )
    _index_where_set("nights_wake", "nights", "wake_at")


def _optional(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _counts(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Integer(), nullable=False, server_default="0") for name in names]


def _required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _index_where_set(name: str, table: str, column: str) -> None:
    where = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, [column], sqlite_where=where, postgresql_where=where)


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), primary_key=True, autoincrement=False)
