"""The daily's tables."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Double, Index, Integer, Text

from seabattle.db.tables import (
    MemberData,
    Repair,
    count,
    due_column,
    key,
    partial_index,
    required,
    sparse,
    table,
)

puzzles = table(
    "puzzles",
    key("day", Date),
    required("fleet", Text),
    required("par", Double),
    Column("rule_set", Text, nullable=False, server_default="classic"),
    member_data=MemberData.NONE,
)

scores = table(
    "scores",
    key("guild_id"),
    key("day", Date),
    key("user_id"),
    required("shots", Integer),
    required("seconds", Integer),
    Column("struck", Boolean),  # True or NULL.
    Column("counted", Boolean),
    Index("scores_user", "user_id", "guild_id", "day"),
    partial_index("scores_unlikely", "shots <= 21", "guild_id", "day"),
    member_data=MemberData.RESULTS,
)


# A member's total for a week or a month, recounted from `scores` whenever one of those changes.
season_points = table(
    "season_points",
    key("guild_id"),
    key("span", Text),
    key("first_day", Date),
    key("user_id"),
    required("points", Integer),
    required("days", Integer),
    required("shots", Integer),  # On Classic days. Sonar's would spoil any average of them.
    count("sonar_days"),
    count("sonar_shots"),
    Column("counted", Boolean),
    Index("season_points_order", "guild_id", "span", "first_day", "points", "user_id", "counted"),
    # With fewer columns, SQLite would prefer the other index, and read the whole server's rows.
    Index("season_points_user", "user_id", "guild_id", "span", "first_day", "points", "counted"),
    member_data=MemberData.RESULTS,
)


# A member's run of dailies, which is the same in every server.
streaks = table(
    "streaks",
    key("user_id"),
    Column("streak", Integer),
    Column("best_streak", Integer),
    Column("streak_day", Date),  # The last day of the run.
    Column("remind_in", BigInteger),  # The server in which they want reminders.
    sparse("streaks_reminded", "remind_in"),
    Index("streaks_order", "streak_day", "streak", "user_id"),
    member_data=MemberData.OWN_ROWS,
)


# The fields are described on `Schedule`.
daily_schedules = table(
    "daily_schedules",
    key("guild_id"),
    Column("channel_id", BigInteger),
    Column("post_minute", Integer),
    Column("role_id", BigInteger),
    due_column("post_at", Repair.TO_NOW_IF_DATE_IS_SURE),
    Column("paused", Text),
    due_column("remind_at", Repair.TO_NOW_IF_DATE_IS_SURE),
    sparse("daily_schedules_post", "post_at"),
    sparse("daily_schedules_remind", "remind_at"),
    member_data=MemberData.NONE,
)


# Each daily post that has gone out, and whether it announces a week's or a month's winners.
crownings = table(
    "crownings",
    key("guild_id"),
    key("day", Date),
    Column("crowns_week", Boolean),
    Column("crowns_month", Boolean),
    due_column("crown_at", Repair.TO_NOW_IF_DATE_IS_SURE),  # When to edit the winners in.
    sparse("crownings_crown", "crown_at"),
    member_data=MemberData.NONE,
)
