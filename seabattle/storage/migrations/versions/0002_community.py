"""What a community needs: each step says what it adds."""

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
    _index_results_for_nemesis()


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
    is_set = sa.text("wake_at IS NOT NULL")
    op.create_index(
        "tournaments_wake", "tournaments", ["wake_at"], sqlite_where=is_set, postgresql_where=is_set
    )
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


def _index_results_for_nemesis() -> None:
    columns = ["player_0", "mode", "rule_set", "ended_at"]
    where = sa.text("winner IS NOT NULL")
    op.create_index("games_results", "games", columns, sqlite_where=where, postgresql_where=where)


def _add_columns(table: str, **kinds: TypeEngine[Any]) -> None:
    for name, kind in kinds.items():
        op.add_column(table, sa.Column(name, kind))


def _key(name: str, kind: type[sa.Integer] = sa.BigInteger) -> sa.Column[int]:
    return sa.Column(name, kind(), primary_key=True, autoincrement=False)


def _id(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), nullable=False)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), nullable=False, server_default="0")
