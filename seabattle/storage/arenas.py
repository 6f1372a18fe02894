"""Who is in an arena, and how they stand."""

from typing import Any

from sqlalchemy import func, select, update

from seabattle.model import Member
from seabattle.model.arenas import ArenaPlayer
from seabattle.model.events import Event
from seabattle.storage.database import Connection, upsert
from seabattle.storage.standings import is_shown
from seabattle.storage.tables import arena_players, games


async def players(connection: Connection, arena: Event, *user_ids: int) -> list[ArenaPlayer]:
    """Those who have joined, in that order: all of them, or only the members named."""
    shown = is_shown(arena.place.guild_id, arena_players.c.user_id).label("is_shown")
    query = (
        select(arena_players, shown, *games.c["ended_at", "player_0", "player_1"])
        .outerjoin(games, games.c.id == arena_players.c.game_id)
        .where(arena_players.c.event_id == arena.id, arena_players.c.joined_at.is_not(None))
        .order_by(arena_players.c.joined_at, arena_players.c.user_id)
    )
    if user_ids:
        query = query.where(arena_players.c.user_id.in_(user_ids))
    return [_player(row) for row in await connection.execute(query)]


async def put(connection: Connection, arena: Event, member: Member, **values: Any) -> None:
    who = {"guild_id": arena.place.guild_id, "user_id": member.id, "name": member.name}
    await upsert(connection, arena_players, event_id=arena.id, **who, **values)


async def note(connection: Connection, arena_id: int, user_id: int, **values: Any) -> None:
    own = update(arena_players).filter_by(event_id=arena_id, user_id=user_id)
    await connection.execute(own.values(values))


async def is_organiser(connection: Connection, arena_id: int, user_id: int) -> bool:
    query = select(arena_players.c.is_organiser).filter_by(event_id=arena_id, user_id=user_id)
    return bool(await connection.scalar(query))


async def titles(connection: Connection, guild_id: int, user_id: int) -> int:
    """How many of a server's arenas a member has won, or 0 while they are off its tables."""
    won = (
        select(func.count())
        .select_from(arena_players)
        .filter_by(guild_id=guild_id, user_id=user_id, is_champion=True)
    )
    return await connection.scalar(won.where(is_shown(guild_id, arena_players.c.user_id))) or 0


def _player(row: Any) -> ArenaPlayer:
    is_playing = row.player_0 is not None and row.ended_at is None
    return ArenaPlayer(
        Member(row.user_id, row.name),
        *(row.points, row.streak, row.played, row.won),
        has_beaten_someone=bool(row.has_beaten_someone),
        is_paused=bool(row.is_paused),
        is_shown=bool(row.is_shown),
        game_id=row.game_id if is_playing else None,
        last_opponent=row.player_1 if row.player_0 == row.user_id else row.player_0,
        free_since=row.ended_at or row.joined_at,
    )
