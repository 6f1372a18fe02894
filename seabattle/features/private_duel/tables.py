"""Fleets that wait for an opponent, who may meet whom, and guests."""

from sqlalchemy import BigInteger, Boolean, Index, Text

from seabattle.db.tables import MemberData, key, required, table, time_column

# `guild_id` is the server where it was left, if that has leaderboards. `rules` is a `rules_key`.
waiting_fleets = table(
    "waiting_fleets",
    key("game_id"),
    required("user_id", BigInteger),
    required("guild_id", BigInteger),
    required("rules", Text),
    required("meets_anyone", Boolean),  # Whether members of other servers may take it.
    time_column("until", nullable=False),  # Its game's deadline, before any outage puts that off.
    Index("waiting_fleets_server", "guild_id", "rules", "until", "game_id"),
    Index("waiting_fleets_anywhere", "meets_anyone", "rules", "until", "game_id"),
    Index("waiting_fleets_user", "user_id"),
    member_data=MemberData.OWN_ROWS,
)

# Members who have agreed to play people in other servers.
cross_server_members = table(
    "cross_server_members", key("user_id"), member_data=MemberData.OWN_ROWS
)

# Servers whose managers have switched that off.
cross_server_bans = table("cross_server_bans", key("guild_id"), member_data=MemberData.NONE)

# A guest's name is stored only in their games.
guests = table(
    "guests",
    key("user_id"),
    time_column("joined_at", nullable=False),
    member_data=MemberData.OWN_ROWS,
)
