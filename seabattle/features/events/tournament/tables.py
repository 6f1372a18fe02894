"""The tables that only tournaments have."""

from sqlalchemy import BigInteger, Boolean, Column, Integer

from seabattle.db.tables import MemberData, count, key, required, table, time_column

# The fields are described on `Tournament`.
tournaments = table(
    "tournaments",
    key("event_id"),
    required("guild_id", BigInteger),
    count("size"),
    time_column("blocked_since"),
    Column("unanswered", Boolean),
    member_data=MemberData.NONE,
)

# A pairing gets its row with its game, or with its `winner`, a seed, if it needs no game.
pairings = table(
    "tournament_pairings",
    key("event_id"),
    key("round_of", Integer),
    key("slot", Integer),
    required("guild_id", BigInteger),
    Column("game_id", BigInteger),
    Column("winner", Integer),
    member_data=MemberData.NONE,
)
