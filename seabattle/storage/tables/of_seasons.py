"""Each server's league: running totals, who is kept out of it, and who has its champion role."""

from sqlalchemy import Date, Index, Integer, Table, Text

from seabattle.storage.tables.columns import key, metadata, required

# A member's total for a week or a month, recounted from `scores` whenever one of those changes.
season_points = Table(
    "season_points",
    metadata,
    key("guild_id"),
    key("span", Text),
    key("first_day", Date),
    key("user_id"),
    required("points", Integer),
    required("days", Integer),
    required("shots", Integer),
    Index("season_points_order", "guild_id", "span", "first_day", "points", "user_id"),
    Index("season_points_user", "user_id", "guild_id"),
)

exclusions = Table("exclusions", metadata, key("guild_id"), key("user_id"))

# Discord lists a role's members only to privileged bots, so whoever is given the role is noted.
role_holders = Table("role_holders", metadata, key("guild_id"), key("user_id"), key("role_id"))
