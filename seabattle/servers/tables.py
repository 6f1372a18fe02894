"""The row that each server has."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

from seabattle.db.tables import MemberData, key, table, time_column

servers = table(
    "servers",
    key("guild_id"),
    Column("timezone", Text),
    time_column("left_at"),
    Column("without_bot", Boolean),
    Column("version", Integer),  # See `changes.py`.
    # For the rest, see `server_choices.py`.
    Column("game_channels", Text),
    Column("language", Text),
    Column("duel_threads", Boolean),
    Column("challenge_role_id", BigInteger),
    time_column("role_pinged_at"),
    Column("champion_role_id", BigInteger),
    Column("without_touch_board", Boolean),  # See `touch_board.py`.
    member_data=MemberData.NONE,
)
