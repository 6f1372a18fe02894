"""Each member's current game, shared results, and rated duels counted apart from the rest."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "current_games", _key("user_id"), _key("channel_id"), _id("guild_id"), _id("game_id")
    )
    op.create_table("shares", _key("user_id"), _key("game_id"), _key("channel_id"), _id("guild_id"))

    # Nothing says what these games' messages show, so assume that it is a fleet.
    op.add_column("games", sa.Column("uncovered", sa.Boolean()))
    op.execute(
        "UPDATE games SET uncovered = true WHERE mode = 'pass-and-play' AND ended_at IS NULL"
    )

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


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), primary_key=True, autoincrement=False)


def _id(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), nullable=False)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), nullable=False, server_default="0")
