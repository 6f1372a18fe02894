"""One set of tables for all events, and each feature's columns in its own. Each step says more."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_BIG, _INT, _FLAG, _TEXT, _DATE = sa.BigInteger(), sa.Integer(), sa.Boolean(), sa.Text(), sa.Date()


def upgrade() -> None:
    _give_the_daily_its_tables()
    _keep_one_kind_of_trace()
    old_tables = (
        *("events", "arena_players", "raid_shots", "hunts", "hunt_starters", "hunters"),
        *("tournaments", "tournament_organisers", "tournament_entrants", "tournament_pairings"),
    )
    for name in old_tables:
        op.execute(f"CREATE TABLE old_{name} AS SELECT * FROM {name}")
        op.drop_table(name)
    _create_event_tables()
    _move_arenas_and_raids()
    _move_hunts()
    _move_tournaments()
    for name in old_tables:
        op.drop_table(f"old_{name}")
    _keep_one_current_game_each()
    _add_what_deletion_needs()
    _add_firing_ahead_and_private_duels()
    op.add_column("servers", sa.Column("without_touch_board", _FLAG))
    _add_sonar_and_careers()


def _give_the_daily_its_tables() -> None:
    op.create_table(
        "streaks",
        _key("user_id"),
        *_optional(_INT, "streak", "best_streak"),
        *_optional(_DATE, "streak_day"),
        *_optional(_BIG, "remind_in"),
    )
    op.create_table(
        "daily_schedules",
        _key("guild_id"),
        *_optional(_BIG, "channel_id", "role_id", "post_at", "remind_at"),
        *_optional(_INT, "post_minute"),
        *_optional(_TEXT, "paused"),
    )
    op.create_table(
        "crownings",
        _key("guild_id"),
        _key("day", _DATE),
        *_optional(_FLAG, "crowns_week", "crowns_month"),
        *_optional(_BIG, "crown_at"),
    )
    op.create_table("champion_checks", _key("guild_id"), *_optional(_BIG, "check_at"))
    of_streaks = "streak, best_streak, streak_day, remind_in"
    of_schedules = "channel_id, post_minute, role_id, post_at, paused, remind_at"
    of_crownings = "day, crowns_week, crowns_month, crown_at"
    _run(
        f"INSERT INTO streaks (user_id, {of_streaks}) SELECT user_id, {of_streaks} FROM players "
        "WHERE streak_day IS NOT NULL OR remind_in IS NOT NULL",
        f"INSERT INTO daily_schedules (guild_id, {of_schedules}) SELECT guild_id, {of_schedules} "
        "FROM servers WHERE channel_id IS NOT NULL OR post_minute IS NOT NULL",
        f"INSERT INTO crownings (guild_id, {of_crownings}) SELECT guild_id, {of_crownings} "
        "FROM posts WHERE kind = 'daily' AND message_id IS NOT NULL",
        "INSERT INTO champion_checks SELECT guild_id, champion_at FROM servers "
        "WHERE champion_at IS NOT NULL",
    )
    for table, indexes, columns in (
        ("players", "reminded streak", of_streaks),
        ("servers", "remind post champion", f"{of_schedules}, champion_at"),
        ("posts", "server crown", of_crownings),
    ):
        for index in indexes.split():
            op.drop_index(f"{table}_{index}", table)
        for column in columns.split(", "):
            op.drop_column(table, column)
    op.create_index("posts_server", "posts", ["guild_id", "kind", "subject"])
    op.create_index("streaks_order", "streaks", ["streak_day", "streak", "user_id"])
    _index_where_set("streaks_reminded", "streaks", "remind_in")
    _index_where_set("daily_schedules_post", "daily_schedules", "post_at")
    _index_where_set("daily_schedules_remind", "daily_schedules", "remind_at")
    _index_where_set("crownings_crown", "crownings", "crown_at")
    _index_where_set("champion_checks_due", "champion_checks", "check_at")


def _keep_one_kind_of_trace() -> None:
    spent = sa.table("spent_dailies", sa.column("day", _DATE), sa.column("mark"))
    insert = "INSERT INTO traces (mark, subject, guild_id, until) VALUES (:mark, 0, 0, :until)"
    for row in op.get_bind().execute(spent.select()).all():
        op.get_bind().execute(
            sa.text(insert), {"mark": row.mark, "until": _over_everywhere(row.day)}
        )
    op.execute(
        "INSERT INTO traces (mark, subject, guild_id) "
        "SELECT mark, id, guild_id FROM spent_hunts JOIN hunts ON id = hunt_id"
    )
    op.drop_table("spent_dailies")
    op.drop_table("spent_hunts")


def _over_everywhere(day: date) -> int:
    """When a daily closes in the last time zone, in Unix milliseconds."""
    closes = datetime.combine(day, time(), UTC) + timedelta(hours=24 + 12 + 2)
    return round(closes.timestamp() * 1000)


def _create_event_tables() -> None:
    op.create_table(
        "events",
        _key("id"),
        *_required(_TEXT, "kind", "rule_set", "pace", "stage"),
        *_required(_BIG, "guild_id", "channel_id", "starts_at"),
        *_required(_FLAG, "salvo", "starts_itself", "is_night"),
        *_optional(_TEXT, "place_kind", "language"),
        *_optional(_BIG, "timer_since", "deadline", "wake_at", "closed_at"),
        *_counts("minutes", "version", "wakes"),
    )
    op.create_index("events_server", "events", ["guild_id", "stage"])
    _index_where_set("events_wake", "events", "wake_at")
    _create_for_events(
        "event_members",
        _key("user_id"),
        *_required(_TEXT, "name"),
        *_optional(_FLAG, "is_organiser", "has_left", "has_beaten_someone", "is_champion"),
        *_optional(_FLAG, "counted"),
        *_optional(_INT, "number", "seed", "score"),
        *_optional(_BIG, "joined_at", "game_id"),
        *_counts("played", "won", "streak"),
    )
    op.create_index("event_members_user", "event_members", ["user_id"])
    _create_for_events("raids", *_required(_BIG, "game_id"), *_counts("waves", "sinkings"))
    _create_for_events(
        "raid_shots",
        _key("game_id"),
        _key("number", _INT),
        *_required(_BIG, "user_id", "fired_at"),
        *_required(_FLAG, "is_hit"),
        *_optional(_TEXT, "sank"),
    )
    op.create_index("raid_shots_user", "raid_shots", ["user_id"])
    _create_for_events(
        "hunt_fleets", *_required(_TEXT, "fleet"), *_required(_FLAG, "is_hand_placed")
    )
    op.create_table(
        "hunt_drafts",
        _key("game_id"),
        *_required(_BIG, "user_id", "guild_id", "hunt_id"),
        *_required(_INT, "minutes"),
    )
    _create_for_events(
        "tournaments",
        *_counts("size"),
        *_optional(_BIG, "blocked_since"),
        *_optional(_FLAG, "unanswered"),
    )
    _create_for_events(
        "tournament_pairings",
        _key("round_of", _INT),
        _key("slot", _INT),
        *_optional(_BIG, "game_id"),
        *_optional(_INT, "winner"),
    )


def _move_arenas_and_raids() -> None:
    same = "id, kind, guild_id, channel_id, rule_set, salvo, stage, starts_at, minutes, version"
    same += ", wake_at"
    has_timer = "kind = 'arena' AND stage <> 'waiting'"
    shots = "event_id, game_id, number, guild_id, user_id, is_hit, sank, fired_at"
    figures = "event_id, user_id, guild_id, name, is_organiser, joined_at, game_id"
    figures += ", played, won, streak, has_beaten_someone, is_champion"
    _run(
        f"INSERT INTO events ({same}, pace, starts_itself, is_night, timer_since, deadline) "
        f"SELECT {same}, 'live', true, EXISTS (SELECT 1 FROM nights WHERE last_id = id), "
        f"CASE WHEN {has_timer} THEN timer_since END, CASE WHEN {has_timer} THEN deadline END "
        "FROM old_events",
        f"INSERT INTO event_members ({figures}, has_left, score, number) "
        f"SELECT {figures}, is_paused, points, "
        "CASE WHEN joined_at IS NOT NULL THEN row_number() "
        "OVER (PARTITION BY event_id ORDER BY joined_at, user_id) END FROM old_arena_players",
        "INSERT INTO raids (event_id, guild_id, game_id, waves, sinkings) "
        "SELECT id, guild_id, game_id, waves, sinkings FROM old_events WHERE kind = 'raid'",
        f"INSERT INTO raid_shots ({shots}) SELECT {shots} FROM old_raid_shots",
        "INSERT INTO event_members (event_id, user_id, guild_id, name) "
        "SELECT event_id, user_id, guild_id, name FROM (SELECT *, row_number() OVER "
        "(PARTITION BY event_id, user_id ORDER BY game_id DESC, number DESC) AS age "
        "FROM old_raid_shots) AS fired WHERE age = 1",
        # A member's current game was the raid itself, and is now its wave.
        "UPDATE current_games SET game_id = "
        "(SELECT raids.game_id FROM raids WHERE event_id = current_games.game_id) "
        "WHERE game_id IN (SELECT event_id FROM raids)",
    )


def _move_hunts() -> None:
    same = "id, guild_id, channel_id, place_kind, language, rule_set, minutes"
    same += ", timer_since, deadline, wake_at, closed_at"
    _run(
        f"INSERT INTO events ({same}, kind, salvo, pace, starts_itself, is_night, "
        f"starts_at, stage) SELECT {same}, 'hunt', false, 'live', true, false, opened_at, "
        "CASE WHEN closed_at IS NULL THEN 'running' ELSE 'finished' END FROM old_hunts",
        "INSERT INTO hunt_fleets (event_id, guild_id, fleet, is_hand_placed) "
        "SELECT id, guild_id, fleet, is_hand_placed FROM old_hunts",
        "INSERT INTO hunt_drafts (game_id, user_id, guild_id, hunt_id, minutes) "
        "SELECT game_id, user_id, guild_id, hunt_id, minutes FROM old_hunt_starters "
        "WHERE game_id IS NOT NULL",
        "INSERT INTO event_members (event_id, user_id, guild_id, name, game_id, score, number) "
        "SELECT hunt_id, user_id, guild_id, name, game_id, shots, "
        "row_number() OVER (PARTITION BY hunt_id ORDER BY game_id) FROM old_hunters",
        "UPDATE games SET event_id = (SELECT event_id FROM event_members "
        "WHERE user_id = games.player_0 AND game_id = games.id) WHERE mode = 'hunt'",
    )
    _add_organisers("hunt_id", "old_hunt_starters")


def _move_tournaments() -> None:
    same = "id, guild_id, channel_id, rule_set, salvo, pace, starts_itself, version, wake_at"
    pairings = "round_of, slot, guild_id, game_id, winner"
    _run(
        f"INSERT INTO events ({same}, kind, starts_at, is_night, stage) "
        f"SELECT {same}, 'tournament', closes_at, is_night IS TRUE, CASE "
        "WHEN stage = 'sign-up' THEN 'waiting' WHEN stage = 'lapsed' AND is_night THEN 'missed' "
        "ELSE stage END FROM old_tournaments",
        "INSERT INTO tournaments (event_id, guild_id, size, blocked_since, unanswered) "
        "SELECT id, guild_id, size, blocked_since, unanswered FROM old_tournaments",
        "INSERT INTO event_members (event_id, user_id, guild_id, name, number, seed, has_left) "
        "SELECT tournament_id, user_id, guild_id, name, number, seed, has_withdrawn "
        "FROM old_tournament_entrants",
        f"INSERT INTO tournament_pairings (event_id, {pairings}) "
        f"SELECT tournament_id, {pairings} FROM old_tournament_pairings",
        "UPDATE games SET event_id = tournament_id WHERE tournament_id IS NOT NULL",
        # On the touch board a tournament was `t12`, and like any event is now `e12`.
        "UPDATE watchers SET subject = 'e' || substr(subject, 2) WHERE substr(subject, 1, 1) = 't'",
        "UPDATE passes SET opens = 'e' || substr(opens, 2) "
        "WHERE substr(opens, 1, 1) = 't' AND opens <> 'train'",
    )
    _add_organisers("tournament_id", "old_tournament_organisers")
    op.drop_column("games", "tournament_id")


def _add_organisers(event_id: str, table: str) -> None:
    op.execute(
        "INSERT INTO event_members (event_id, user_id, guild_id, name, is_organiser) "
        f"SELECT {event_id}, user_id, guild_id, name, true FROM {table} "
        f"WHERE {event_id} IN (SELECT id FROM events) "
        "ON CONFLICT (event_id, user_id) DO UPDATE SET is_organiser = true"
    )


def _keep_one_current_game_each() -> None:
    """A member whose channels had different games is asked which at their next typed shot."""
    op.execute("CREATE TABLE old_current_games AS SELECT * FROM current_games")
    op.drop_table("current_games")
    op.create_table(
        "current_games",
        _key("user_id"),
        *_required(_BIG, "game_id"),
        *_required(_TEXT, "interrupted_in"),
    )
    op.execute(
        "INSERT INTO current_games SELECT user_id, max(game_id), "
        "CASE WHEN min(game_id) = max(game_id) AND count(in_doubt) = 0 THEN '' ELSE ' 0 ' END "
        "FROM old_current_games GROUP BY user_id"
    )
    op.drop_table("old_current_games")


def _add_what_deletion_needs() -> None:
    for table in ("scores", "season_points"):
        op.add_column(table, sa.Column("counted", _FLAG))
    op.drop_index("season_points_order", "season_points")
    order = ["guild_id", "span", "first_day", "points", "user_id", "counted"]
    op.create_index("season_points_order", "season_points", order)
    op.drop_index("season_points_user", "season_points")
    by_member = ["user_id", "guild_id", "span", "first_day", "points", "counted"]
    op.create_index("season_points_user", "season_points", by_member)
    op.create_table(
        "named_messages",
        _key("user_id"),
        _key("message_id"),
        *_required(_BIG, "guild_id", "channel_id"),
        *_optional(_BIG, "expires_at"),
    )
    op.create_index("named_messages_message", "named_messages", ["message_id"])
    op.execute(
        "INSERT INTO named_messages SELECT user_id, message_id, guild_id, channel_id, NULL "
        "FROM shares WHERE message_id IS NOT NULL"
    )
    op.drop_column("shares", "message_id")


def _add_firing_ahead_and_private_duels() -> None:
    for column in (
        *_optional(_TEXT, "ahead", "remark_0", "remark_1", "second_place_kind", "second_language"),
        *_optional(_INT, "called_step", "ended_by", "remark_shots_0", "remark_shots_1"),
        *_optional(_BIG, "call_at", "remark_at_0", "remark_at_1"),
        *_optional(_BIG, "second_guild_id", "second_channel_id"),
    ):
        op.add_column("games", column)
    _index_where_set("games_call", "games", "call_at")
    _index_where_set("games_second_server", "games", "second_guild_id")
    where = sa.text("mode IN ('found', 'invited') AND player_1 IS NULL")
    op.create_index(
        "games_untaken", "games", ["ended_at"], sqlite_where=where, postgresql_where=where
    )
    op.add_column("players", sa.Column("remarks", _FLAG))
    op.add_column("servers", sa.Column("version", _INT))
    op.create_table("blocks", _key("user_id"), _key("mark", _TEXT))
    op.create_table("cross_server_members", _key("user_id"))
    op.create_table("cross_server_bans", _key("guild_id"))
    op.create_table("guests", _key("user_id"), *_required(_BIG, "joined_at"))
    op.create_table(
        "waiting_fleets",
        _key("game_id"),
        *_required(_BIG, "user_id", "guild_id", "until"),
        *_required(_TEXT, "rules"),
        *_required(_FLAG, "meets_anyone"),
    )
    for name, first in (("server", "guild_id"), ("anywhere", "meets_anyone")):
        columns = [first, "rules", "until", "game_id"]
        op.create_index(f"waiting_fleets_{name}", "waiting_fleets", columns)
    op.create_index("waiting_fleets_user", "waiting_fleets", ["user_id"])


def _add_sonar_and_careers() -> None:
    """A member's career is counted from their stored games when it is first needed."""
    op.add_column("puzzles", sa.Column("rule_set", _TEXT, nullable=False, server_default="classic"))
    for column in _counts("sonar_days", "sonar_shots"):
        op.add_column("season_points", column)
    for column in _optional(_TEXT, "career_0", "career_1"):
        op.add_column("games", column)
    op.create_table(
        "careers", _key("user_id"), *_required(_INT, "points"), *_required(_TEXT, "feats")
    )
    # A game in the archive has a day too, and can be played again.
    op.drop_index("games_one_daily", "games")
    where = sa.text("mode = 'daily'")
    op.create_index(
        "games_one_daily",
        "games",
        ["player_0", "day"],
        unique=True,
        sqlite_where=where,
        postgresql_where=where,
    )


def _create_for_events(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(name, _key("event_id"), *columns, *_required(_BIG, "guild_id"))


def _run(*statements: str) -> None:
    for statement in statements:
        op.execute(statement)


def _key(name: str, kind: sa.types.TypeEngine[Any] = _BIG) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _optional(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _counts(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, _INT, nullable=False, server_default="0") for name in names]


def _index_where_set(name: str, table: str, column: str) -> None:
    where = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, [column], sqlite_where=where, postgresql_where=where)
