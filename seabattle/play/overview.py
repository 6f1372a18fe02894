"""All of a member's games and challenges, wherever they are: the open, and the finished."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select, union_all

from seabattle.db.database import Connection
from seabattle.model import Listing, MatchView, Phase, Shards, Subject, UnreadableGame
from seabattle.model.refusals import NoGame
from seabattle.play import games, lobby, matches
from seabattle.play.matches import view_of
from seabattle.play.mode import find_mode
from seabattle.play.tables import games as games_table
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.runtime.feed import in_batches
from seabattle.runtime.queues import JobQueue

_HAS_RESULT = games_table.c.winner.is_not(None)

MOST_LISTED = 100
"""The most games listed. Challenges, dailies, hunts and tournaments can exceed the usual limit."""

LIST_QUEUE = JobQueue(most=100, most_each=1)
"""For screens that list many games or players."""


class OpenGame(NamedTuple):
    view: MatchView
    """The member's own view."""
    is_their_turn: bool


class Players(NamedTuple):
    ids: frozenset[int]
    is_settled: bool
    """False for a challenge, which someone else may yet accept."""


class FinishedGame(NamedTuple):
    view: MatchView
    """The member's own view."""
    is_won: bool | None
    """Whether the member won, or None if nobody fired back or they held both seats."""
    accuracy: float | None


class History(NamedTuple):
    """One page of finished games, newest first."""

    games: dict[int, FinishedGame | None]
    """The games by position in the whole list, from 1. None is a game that cannot be read."""
    page: int
    pages: int


async def open_games(context: Context, user_id: int) -> list[OpenGame]:
    """A member's open games: those that wait for them first, and then by nearest deadline."""
    listings = await lobby.open_games(context, user_id)
    listings.sort(key=lambda one: one.phase == Phase.OFFERED)
    found = [await _open_game(context, one, user_id) for one in listings[:MOST_LISTED]]
    return sorted(
        filter(None, found), key=lambda one: (not one.is_their_turn, one.view.timer.deadline)
    )


async def awaiting(context: Context, user_id: int) -> list[OpenGame]:
    """The games and challenges in which another member is waiting for this one, nearest first."""
    listings = await lobby.open_games(context, user_id)
    shared = [one for one in listings if one.player_1 not in (None, one.player_0)]
    found = [await _open_game(context, one, user_id) for one in shared[:MOST_LISTED]]
    due = (one for one in found if one and one.is_their_turn)
    return sorted(due, key=lambda one: one.view.timer.deadline)


async def listing_of(context: Context, match_id: int) -> Listing | None:
    return await games.listing_of(context.database, match_id)


async def players_of(context: Context, match_ids: Iterable[int]) -> dict[int, Players]:
    columns = games_table.c
    query = select(columns.id, columns.phase, columns.player_0, columns.player_1)
    found = {}
    async with context.database.read() as connection:
        for ids in in_batches(match_ids):
            for match_id, phase, *seated in await connection.execute(
                query.where(columns.id.in_(ids))
            ):
                found[match_id] = Players(frozenset(filter(None, seated)), phase != Phase.OFFERED)
    return found


@hooks.CHANGED_ELSEWHERE.listen
async def _versions_of_open_games(
    connection: Connection, watched: Collection[Subject], shards: Shards, now: datetime
) -> dict[Subject, int]:
    """The versions of the watched members' open games against other members."""
    columns, found = games_table.c, {}
    query = select(columns.id, columns.version).where(
        columns.ended_at.is_(None), columns.player_0 != columns.player_1
    )
    for ids in in_batches(one.id for one in watched if one.is_member):
        seats = (query.where(player.in_(ids)) for player in (columns.player_0, columns.player_1))
        for match_id, version in await connection.execute(union_all(*seats)):
            found[Subject.game(match_id)] = version
    return found


async def has_finished_games(context: Context, user_id: int) -> bool:
    return await lobby.last_finished(context, user_id) is not None


async def finished_games(context: Context, user_id: int, page: int, page_size: int) -> History:
    """A page of a member's games that had a result. A page past the end gives the last."""
    async with context.database.read_slowly() as connection:
        pages = -(-await _count_finished(connection, user_id) // page_size)
        page = max(min(page, pages - 1), 0)
        skip = page * page_size
        rows = await games.newest_ended(connection, user_id, [_HAS_RESULT] * 2, page_size, skip)
    found = [await _finished_game(context, row.id, row.accuracy, user_id) for row in rows]
    return History(dict(enumerate(found, skip + 1)), page, pages)


async def _count_finished(connection: Connection, user_id: int) -> int:
    counts = (
        select(func.count()).where(games.seated_in_ended(user_id, side), _HAS_RESULT)
        for side in (0, 1)
    )
    return sum(await connection.scalars(union_all(*counts)))


async def _open_game(context: Context, listing: Listing, user_id: int) -> OpenGame | None:
    if find_mode(listing.mode).has_fixed_deadline and listing.deadline <= context.now():
        return None
    try:
        match = await matches.load(context, listing.id)
    except (UnreadableGame, NoGame):
        return None
    side = matches.side_of(match, user_id)
    is_challenged = match.phase is Phase.OFFERED and side == 1
    return OpenGame(view_of(match, side), is_challenged or side in match.awaited)


async def _finished_game(
    context: Context, match_id: int, accuracy: float | None, user_id: int
) -> FinishedGame | None:
    try:
        match = await matches.load(context, match_id)
    except (UnreadableGame, NoGame):
        return None
    side = matches.side_of(match, user_id)
    had_rival = not (match.game.is_hunt or find_mode(match.mode).shares_device)
    return FinishedGame(view_of(match, side), match.winner == side if had_rival else None, accuracy)
