"""Games, and which of them a member has open or has shared."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Date,
    Double,
    Index,
    Integer,
    Text,
)

from seabattle.db.tables import (
    MemberData,
    Repair,
    due_column,
    key,
    partial_index,
    required,
    sparse,
    table,
    time_column,
)


def _seat(side: int) -> list[Column[Any]]:
    return [
        Column(f"player_{side}", BigInteger),
        required(f"name_{side}", Text),
        required(f"fleet_{side}", Text),
        required(f"draft_{side}", Integer),
        required(f"ready_{side}", Boolean),
        Column(f"rating_{side}", Double),
        Column(f"change_{side}", Double),
        Column(f"provisional_{side}", Boolean),
        Column(f"picks_{side}", Text),
        Column(f"accuracy_{side}", Double),  # This and the next are described on `Judged`.
        Column(f"costliest_{side}", Text),
        Column(f"on_page_{side}", Boolean),
        Column(f"remark_{side}", Text),  # This and the next two are the fields of a `Remark`.
        Column(f"remark_shots_{side}", Integer),
        time_column(f"remark_at_{side}"),
        Column(f"career_{side}", Text),  # The fields of a `CareerGain`, with spaces between.
    ]


# The fields are described on `Match`. Ids are never reused, because old buttons carry them.
games = table(
    "games",
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    required("version", Integer),
    required("mode", Text),
    required("phase", Text),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    Column("message_id", BigInteger),
    required("rule_set", Text),
    required("touching", Boolean),
    required("extra_shot", Boolean),
    Column("level", Text),
    Column("pace", Text),
    required("rated", Boolean),
    Column("day", Date),
    *_seat(0),
    *_seat(1),
    required("first_side", Integer),
    required("shots", Text),
    required("seed", Text),
    required("salt", Text),
    required("hints", Integer),
    Column("hinted_turn", Integer),
    Column("winner", Integer),
    Column("ending", Text),
    Column("rematch_side", Integer),
    Column("rematch_id", BigInteger),
    time_column("created_at", nullable=False),
    time_column("started_at", Repair.BY_HOOK),
    time_column("ended_at"),
    time_column("timer_since", Repair.BY_HOOK, nullable=False),
    time_column("deadline", Repair.BY_HOOK, nullable=False),
    required("reminded", Boolean),
    due_column("wake_at", Repair.BY_HOOK),
    due_column("redraw_at"),
    Column("notice", Text),
    Column("ping_id", BigInteger),
    Column("uncovered", Boolean),
    Column("place_kind", Text),
    Column("salvo", Boolean),
    Column("private", Boolean),
    Column("language", Text),
    Column("judged", Boolean),  # Accuracy was computed or skipped.
    Column("round_of", Integer),
    Column("covered", Boolean),
    Column("event_id", BigInteger),
    Column("quiet", Boolean),
    Column("ahead", Text),
    due_column("call_at"),
    Column("called_step", Integer),
    Column("ended_by", Integer),
    Column("second_guild_id", BigInteger),
    Column("second_channel_id", BigInteger),
    Column("second_place_kind", Text),
    Column("second_language", Text),
    Index("games_player_0", "player_0", "ended_at"),
    Index("games_player_1", "player_1", "ended_at"),
    Index("games_server", "guild_id", "ended_at"),
    partial_index("games_one_daily", "mode = 'daily'", "player_0", "day", unique=True),
    partial_index(
        "games_results", "winner IS NOT NULL", "player_0", "mode", "rule_set", "ended_at"
    ),
    partial_index("games_to_judge", "winner IS NOT NULL AND judged IS NULL", "ended_at"),
    partial_index("games_unplayed", "mode = 'duel' AND started_at IS NULL", "ended_at"),
    partial_index("games_untaken", "mode IN ('found', 'invited') AND player_1 IS NULL", "ended_at"),
    sparse("games_call", "call_at"),
    sparse("games_second_server", "second_guild_id"),
    sparse("games_wake", "wake_at"),
    sparse("games_redraw", "redraw_at"),
    member_data=MemberData.SHARED_ROWS,
    sqlite_autoincrement=True,
)

HAD_SHOTS = (games.c.shots != "") | games.c.ahead.is_not(None)
"""Whether anyone fired in a game, even if only ahead."""


def in_server_by_member(guild_id: int) -> ColumnElement[bool]:
    """A condition for a server's games, in a query that should use a member's index instead."""
    return games.c.guild_id + 0 == guild_id


# The game of each member's latest action. The fields are described on `Latest`.
current_games = table(
    "current_games",
    key("user_id"),
    required("game_id", BigInteger),
    required("interrupted_in", Text),  # Channel ids, each with a space on either side.
    member_data=MemberData.OWN_ROWS,
)

# The channels that a result has been shared in.
shares = table(
    "shares",
    key("user_id"),
    key("game_id"),
    key("channel_id"),
    required("guild_id", BigInteger),
    member_data=MemberData.OWN_ROWS,
)
