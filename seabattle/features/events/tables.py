"""The tables that all kinds of event share. A kind's own tables have an `event_id` too."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Index, Integer, Text

from seabattle.db.tables import (
    MemberData,
    Repair,
    count,
    due_column,
    key,
    required,
    sparse,
    table,
    time_column,
    timer_columns,
)

# The fields are described on `Event`. It names no member, so it outlasts anyone's deletion.
events = table(
    "events",
    key("id"),
    required("kind", Text),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    Column("place_kind", Text),
    Column("language", Text),
    required("rule_set", Text),
    required("salvo", Boolean),
    required("pace", Text),
    required("stage", Text),
    time_column("starts_at", nullable=False),
    required("starts_itself", Boolean),
    required("is_night", Boolean),
    count("minutes"),
    *timer_columns(),
    time_column("closed_at"),
    count("version"),
    count("wakes"),
    Index("events_server", "guild_id", "stage"),
    sparse("events_wake", "wake_at"),
    member_data=MemberData.NONE,
)

# The fields are described on `EventMember` and `ArenaPlayer`. `score` is an arena's points or a
# hunt's shots. For `counted`, see `members/visibility.py`.
event_members = table(
    "event_members",
    key("event_id"),
    key("user_id"),
    required("guild_id", BigInteger),
    required("name", Text),
    Column("is_organiser", Boolean),
    Column("number", Integer),
    time_column("joined_at"),
    Column("has_left", Boolean),
    Column("game_id", BigInteger),
    Column("seed", Integer),
    Column("score", Integer),
    count("played"),
    count("won"),
    count("streak"),
    Column("has_beaten_someone", Boolean),
    Column("is_champion", Boolean),
    Column("counted", Boolean),
    Index("event_members_user", "user_id"),
    member_data=MemberData.RESULTS,
)

# The fields are described on `Night`.
nights = table(
    "nights",
    key("guild_id"),
    required("channel_id", BigInteger),
    required("weekday", Integer),
    required("minute", Integer),
    required("kind", Text),
    Column("role_id", BigInteger),
    Column("last_day", Date),
    Column("last_id", BigInteger),
    count("empty_weeks"),
    due_column("wake_at", Repair.TO_NOW_IF_DATE_IS_SURE),
    sparse("nights_wake", "wake_at"),
    member_data=MemberData.NONE,
)
