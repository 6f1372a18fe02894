"""What a community needs: each step says what it adds."""

from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.types import TypeEngine

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_current_games_and_shares()
    _count_rated_duels()
    _key_outages_by_shard_count()
    _add_kinds_of_place()
    _add_languages()
    _resume_posts_paused_by_chance()
    _add_salvo_and_private_games()
    _add_server_choices()
    _add_accuracy_and_training()
    _add_open_hunts()
    _add_tournaments()
    _index_some("games_results", "winner IS NOT NULL", "player_0 mode rule_set ended_at")
    _add_seasons()
    _index_leaderboards()


def _add_current_games_and_shares() -> None:
    op.create_table(
        "current_games", _key("user_id"), _key("channel_id"), _id("guild_id"), _id("game_id")
    )
    op.create_table("shares", _key("user_id"), _key("game_id"), _key("channel_id"), _id("guild_id"))

    # Nothing says what these games' messages show, so assume that it is a fleet.
    op.add_column("games", sa.Column("uncovered", sa.Boolean()))
    op.execute(
        "UPDATE games SET uncovered = true WHERE mode = 'pass-and-play' AND ended_at IS NULL"
    )


def _count_rated_duels() -> None:
    op.add_column("duelists", _count("rated_played"))
    op.add_column("duelists", _count("rated_won"))
    for side in (0, 1):
        # The sum keeps the planner off the server's index: a member has far fewer games.
        rated = (
            f"SELECT count(*) FROM games WHERE player_{side} = duelists.user_id "
            "AND games.guild_id + 0 = duelists.guild_id AND games.rule_set = duelists.rule_set "
            f"AND rating_{side} IS NOT NULL"
        )
        op.execute(
            f"UPDATE duelists SET rated_played = rated_played + ({rated}), "
            f"rated_won = rated_won + ({rated} AND winner = {side})"
        )


def _key_outages_by_shard_count() -> None:
    """The old rows do not say how many shards there were, so they count for every server."""
    run = op.get_bind().execute
    beats = run(sa.text("SELECT min(alive_at) FROM heartbeats")).scalar()
    spans = run(sa.text("SELECT since, max(until) FROM outages GROUP BY since")).all()
    op.drop_table("heartbeats")
    op.drop_table("outages")
    shard = [("shard_count", sa.Integer), ("shard", sa.Integer)]
    heartbeats = op.create_table("heartbeats", *(_key(*one) for one in shard), _id("alive_at"))
    outages = op.create_table(
        "outages", *(_key(*one) for one in shard), _key("since"), _id("until")
    )
    everyone = {"shard_count": 1, "shard": 0}
    op.bulk_insert(heartbeats, [] if beats is None else [everyone | {"alive_at": beats}])
    op.bulk_insert(outages, [everyone | {"since": since, "until": until} for since, until in spans])
    op.create_table("server_outages", _key("guild_id"), _key("since"), _id("until"))


def _add_kinds_of_place() -> None:
    op.add_column("games", sa.Column("place_kind", sa.Text()))
    op.add_column("servers", sa.Column("without_bot", sa.Boolean()))


def _add_languages() -> None:
    for table in ("players", "servers", "games"):
        _add_columns(table, language=sa.Text())


def _resume_posts_paused_by_chance() -> None:
    """Format 0001 paused a post for any refusal. One that is still refused pauses again."""
    op.execute(
        "UPDATE servers SET paused = NULL, post_at = 0 "
        "WHERE substr(paused, 1, 15) = 'Discord refused' AND channel_id IS NOT NULL"
    )


def _add_salvo_and_private_games() -> None:
    _add_columns("games", salvo=sa.Boolean(), private=sa.Boolean())
    _add_columns("games", picks_0=sa.Text(), picks_1=sa.Text())


def _add_server_choices() -> None:
    _add_columns(
        "servers",
        game_channels=sa.Text(),
        duel_threads=sa.Boolean(),
        challenge_role_id=sa.BigInteger(),
        role_pinged_at=sa.BigInteger(),
    )


def _add_accuracy_and_training() -> None:
    """Old games get their accuracy as new ones do: when reviewed, or while the bot is idle."""
    _add_columns("games", accuracy_0=sa.Double(), accuracy_1=sa.Double(), judged=sa.Boolean())
    _add_columns("games", costliest_0=sa.Text(), costliest_1=sa.Text())
    waiting = sa.text("winner IS NOT NULL AND judged IS NULL")
    op.create_index(
        "games_to_judge", "games", ["ended_at"], sqlite_where=waiting, postgresql_where=waiting
    )
    op.create_table(
        "trainees",
        _key("user_id"),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("position", sa.Text()),
        sa.Column("game_id", sa.BigInteger()),
        sa.Column("answer", sa.Text()),
        _count("run"),
        _count("best_run"),
    )


def _add_open_hunts() -> None:
    op.create_table(
        "hunts",
        _key("id"),
        *map(_id, ("guild_id", "channel_id", "opened_at", "timer_since", "deadline")),
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("place_kind", "language", "rule_set", "fleet")
        ),
        *(
            sa.Column(name, sa.BigInteger())
            for name in ("message_id", "closed_at", "wake_at", "refresh_at")
        ),
        sa.Column("is_hand_placed", sa.Boolean(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("changes", sa.Integer(), nullable=False),
    )
    for index, column in (("hunts_wake", "wake_at"), ("hunts_refresh", "refresh_at")):
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(index, "hunts", [column], sqlite_where=is_set, postgresql_where=is_set)
    op.create_table(
        "hunt_starters",
        *(_key("hunt_id"), _id("user_id"), _id("guild_id")),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.BigInteger()),
    )
    op.create_index("hunt_starters_user", "hunt_starters", ["user_id"])
    op.create_table(
        "hunters",
        *(_key("hunt_id"), _key("user_id"), _id("guild_id"), _id("game_id")),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("shots", sa.Integer()),
    )
    op.create_index("hunters_user", "hunters", ["user_id", "game_id"])
    op.create_table("spent_hunts", _key("hunt_id"), sa.Column("mark", sa.Text(), primary_key=True))


def _add_tournaments() -> None:
    def required(name: str, kind: TypeEngine[Any]) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False)

    _add_columns("games", tournament_id=sa.BigInteger(), round_of=sa.Integer())
    may_be_unset = ("message_id", "post_tried_at", "news_tried_at", "blocked_since", "wake_at")
    op.create_table(
        "tournaments",
        _key("id"),
        *map(_id, ("guild_id", "channel_id", "closes_at")),
        *(required(name, sa.Text()) for name in ("rule_set", "pace", "stage")),
        *(required(name, sa.Boolean()) for name in ("salvo", "starts_itself")),
        *map(_count, ("size", "changes")),
        *(sa.Column(name, sa.BigInteger()) for name in may_be_unset),
        sa.Column("news_sent", sa.Boolean()),
    )
    op.create_index("tournaments_server", "tournaments", ["guild_id", "stage"])
    _index_some("tournaments_wake", "wake_at IS NOT NULL", "wake_at")
    op.create_table(
        "tournament_organisers",
        _key("tournament_id"),
        *map(_id, ("guild_id", "user_id")),
        required("name", sa.Text()),
    )
    op.create_table(
        "tournament_entrants",
        *map(_key, ("tournament_id", "user_id")),
        _id("guild_id"),
        required("name", sa.Text()),
        required("number", sa.Integer()),
        sa.Column("seed", sa.Integer()),
    )
    for table in ("tournament_organisers", "tournament_entrants"):
        op.create_index(f"{table}_user", table, ["user_id"])
    op.create_table(
        "tournament_pairings",
        _key("tournament_id"),
        *(_key(name, sa.Integer) for name in ("round_of", "slot")),
        _id("guild_id"),
        sa.Column("game_id", sa.BigInteger()),
        sa.Column("winner", sa.Integer()),
    )


def _add_seasons() -> None:
    _add_columns("scores", struck=sa.Boolean())
    _add_columns("servers", champion_role_id=sa.BigInteger(), champion_at=sa.BigInteger())
    _add_columns(
        "posts", crowns_week=sa.Boolean(), crowns_month=sa.Boolean(), crown_at=sa.BigInteger()
    )
    _index_some("scores_unlikely", "shots <= 21", "guild_id day")
    _index_some("servers_champion", "champion_at IS NOT NULL", "champion_at")
    _index_some("posts_crown", "crown_at IS NOT NULL", "crown_at")
    op.create_table("exclusions", _key("guild_id"), _key("user_id"))
    op.create_table("role_holders", _key("guild_id"), _key("user_id"), _key("role_id"))
    op.create_table(
        "season_points",
        _key("guild_id"),
        sa.Column("span", sa.Text(), primary_key=True),
        sa.Column("first_day", sa.Date(), primary_key=True),
        _key("user_id"),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("points", "days", "shots")),
    )
    count_points(op.get_bind())
    order = ["guild_id", "span", "first_day", "points", "user_id"]
    op.create_index("season_points_order", "season_points", order)
    op.create_index("season_points_user", "season_points", ["user_id", "guild_id"])


def count_points(connection: sa.Connection) -> None:
    """Of the days already stored. Python does dates and rounding, where the databases differ."""
    calendar = sa.Table(
        "calendar",
        sa.MetaData(),
        sa.Column("day", sa.Date(), primary_key=True),
        *(sa.Column(name, sa.Date()) for name in ("week", "month")),
        sa.Column("par", sa.Integer()),
        prefixes=["TEMPORARY"],
    )
    calendar.create(connection)
    puzzles = sa.table("puzzles", sa.column("day", sa.Date()), sa.column("par"))
    for day, par in connection.execute(sa.select(puzzles)).all():
        starts = {"week": day - timedelta(days=day.weekday()), "month": day.replace(day=1)}
        connection.execute(calendar.insert(), {"day": day, "par": round(par), **starts})
    for span, counted in (("week", 5), ("month", 20)):
        connection.exec_driver_sql(
            f"INSERT INTO season_points SELECT guild_id, '{span}', first_day, user_id, sum(CASE "
            f"WHEN nth > {counted} THEN 0 WHEN gap > 10 THEN 40 WHEN gap < -29 THEN 1 "
            "ELSE 30 + gap END), count(*), sum(shots) FROM ("
            f"SELECT guild_id, {span} AS first_day, user_id, shots, par - shots AS gap, "
            f"row_number() OVER (PARTITION BY guild_id, {span}, user_id ORDER BY shots - par) "
            "AS nth FROM scores JOIN calendar ON calendar.day = scores.day WHERE guild_id != 0"
            ") AS days GROUP BY guild_id, first_day, user_id"
        )
    calendar.drop(connection)


def _index_leaderboards() -> None:
    """With what they are ordered by: a member's hardest level, and three opponents or more."""
    _add_columns("records", strength=sa.Integer())
    for strength, level in enumerate(("easy", "medium", "normal", "hard", "expert")):
        beaten = f"level = '{level}' AND fewest_shots IS NOT NULL AND guild_id != 0"
        op.execute(
            "UPDATE records SET strength = NULL WHERE (guild_id, user_id, rule_set) IN "
            f"(SELECT guild_id, user_id, rule_set FROM records WHERE {beaten})"
        )
        op.execute(f"UPDATE records SET strength = {strength} WHERE {beaten}")
    op.add_column(
        "duelists",
        sa.Column("established", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    pairs = " UNION ".join(
        f"SELECT guild_id, player_{side} AS user_id, rule_set, player_{1 - side} FROM games "
        f"WHERE rating_{side} IS NOT NULL"
        for side in (0, 1)
    )
    op.execute(
        "UPDATE duelists SET established = true WHERE (guild_id, user_id, rule_set) IN ("
        f"SELECT guild_id, user_id, rule_set FROM ({pairs}) AS pairs "
        "GROUP BY guild_id, user_id, rule_set HAVING count(*) >= 3)"
    )
    by_record, by_rating = "strength fewest_shots user_id", "established rating user_id rated_at"
    _index_some("records_order", "strength IS NOT NULL", f"guild_id rule_set {by_record}")
    _index_some("duelists_order", "rated_at IS NOT NULL", f"guild_id rule_set {by_rating}")
    op.create_index("players_listed", "players", ["listed", "user_id"])
    op.create_index("players_streak", "players", ["streak_day", "streak", "user_id"])


def _index_some(name: str, condition: str, columns: str) -> None:
    """An index of the rows that meet a condition. Its name begins with its table's."""
    table, where = name.rpartition("_")[0], sa.text(condition)
    op.create_index(name, table, columns.split(), sqlite_where=where, postgresql_where=where)


def _add_columns(table: str, **kinds: TypeEngine[Any]) -> None:
    for name, kind in kinds.items():
        op.add_column(table, sa.Column(name, kind))


def _key(name: str, kind: type[sa.Integer] = sa.BigInteger) -> sa.Column[int]:
    return sa.Column(name, kind(), primary_key=True, autoincrement=False)


def _id(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), nullable=False)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), nullable=False, server_default="0")
