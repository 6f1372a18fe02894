"""The tables that only hunts have."""

from sqlalchemy import BigInteger, Boolean, Integer, Text

from seabattle.db.tables import MemberData, key, required, table

# It names no member, which keeps the fleet out of exports.
hunt_fleets = table(
    "hunt_fleets",
    key("event_id"),
    required("guild_id", BigInteger),
    required("fleet", Text),
    required("is_hand_placed", Boolean),
    member_data=MemberData.NONE,
)

# A hunt that a member has asked for, while they are placing its fleet in the game `game_id`.
hunt_drafts = table(
    "hunt_drafts",
    key("game_id"),
    required("user_id", BigInteger),
    required("guild_id", BigInteger),
    required("hunt_id", BigInteger),
    required("minutes", Integer),
    member_data=MemberData.OWN_ROWS,
)
