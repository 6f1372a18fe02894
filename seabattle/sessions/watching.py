"""Following other people's public games. A watcher gets the public view, as the channel does.

Asking from a channel proves that a member can see it. That opens the one game or event that they
asked about, for a day, and nothing else.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from seabattle.language import phrase
from seabattle.model import MatchView, Member, Place, UnreadableGame
from seabattle.model.refusals import NextStep, NoGame, NotYours
from seabattle.sessions import matches
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session
from seabattle.sessions.views import view_of
from seabattle.storage import games, passes

WATCH_FOR = timedelta(days=1)


def game_subject(match_id: int) -> str:
    return f"g{match_id}"


def tournament_subject(tournament_id: int) -> str:
    return f"t{tournament_id}"


def event_subject(event_id: int) -> str:
    return f"e{event_id}"


async def look_from(context: Context, match_id: int, member: Member, place: Place) -> MatchView:
    """A player's own view of a game, or the public view for anyone else in its channel."""
    session = Session(context, await matches.load(context, match_id), member)
    view = session.public_view
    if member.id in view.players:
        return session.view
    if not view.is_watchable or view.place != place:
        raise _not_theirs()
    return view


async def allow(context: Context, user_id: int, place: Place, subject: str) -> None:
    """Let a member follow on the page a game or event that they have seen in this channel."""
    async with context.database.write() as connection:
        await passes.let_watch(
            connection, user_id, subject, place.guild_id, context.now() + WATCH_FOR
        )


async def require_allowed(context: Context, user_id: int, *subjects: str) -> None:
    """Refuse a member who has not been allowed to follow any of these."""
    async with context.database.read() as connection:
        if not await passes.may_watch_any(connection, user_id, subjects, context.now()):
            raise _not_theirs()


async def look_on_page(context: Context, match_id: int, member: Member) -> Session:
    """Look at a game that a member plays in, or has been allowed to follow."""
    session = Session(context, await matches.load(context, match_id), member)
    if member.id not in session.players:
        view = session.public_view
        if not view.is_watchable:
            raise _not_theirs()
        series = view.series_id or 0
        subjects = game_subject(match_id), tournament_subject(series), event_subject(series)
        await require_allowed(context, member.id, *subjects)
    return session


async def public_views(context: Context, match_ids: Iterable[int]) -> list[MatchView]:
    """What anyone may see of these games. One that cannot be read is left out."""
    found = []
    for match_id in match_ids:
        with suppress(UnreadableGame, NoGame):
            found.append(view_of(await matches.load(context, match_id), None))
    return found


async def version_of(context: Context, series_id: int) -> int:
    """The version of an arena or a tournament, as the feed announces it."""
    async with context.database.read() as connection:
        return (await games.versions_of(connection, [series_id])).get(series_id, 0)


async def game_in(context: Context, series_id: int, user_id: int) -> int | None:
    """The game that a member is playing in an arena or a tournament, if any."""
    async with context.database.read() as connection:
        return await games.open_in_series(connection, series_id, user_id)


def _not_theirs() -> NotYours:
    return NotYours(phrase("This is someone else's game."), next_step=NextStep.NEW_GAME)
