"""Following other people's public games. A watcher gets the public view, as the channel does."""

from collections.abc import Iterable
from contextlib import suppress

from seabattle.members import access
from seabattle.model import MatchView, Member, Place, Subject, UnreadableGame
from seabattle.model.refusals import NoGame, SomeoneElses
from seabattle.play import games, matches
from seabattle.play.matches import view_of
from seabattle.play.session import Session
from seabattle.runtime.context import Context


async def look_from(context: Context, match_id: int, member: Member, place: Place) -> MatchView:
    """A player's own view of a game, or the public view for anyone else in its channel."""
    session = Session(context, await matches.load(context, match_id), member)
    view = session.public_view
    if member.id in view.players:
        return session.view
    if not view.is_watchable or view.place != place:
        raise SomeoneElses
    return view


async def look_on_page(context: Context, match_id: int, member: Member) -> Session:
    """Look at a game that a member plays in, or has been allowed to follow."""
    session = Session(context, await matches.load(context, match_id), member)
    if member.id not in session.players:
        view = session.public_view
        if not view.is_watchable:
            raise SomeoneElses
        subjects = Subject.game(match_id), Subject.event(view.event_id or 0)
        await access.require_allowed(context, member.id, *subjects)
    return session


async def public_views(context: Context, match_ids: Iterable[int]) -> list[MatchView]:
    """What anyone may see of these games. One that cannot be read is left out."""
    found = []
    for match_id in match_ids:
        with suppress(UnreadableGame, NoGame):
            found.append(view_of(await matches.load(context, match_id), None))
    return found


async def game_in(context: Context, series_id: int, user_id: int) -> int | None:
    """The game that a member is playing in an event, if any."""
    async with context.database.read() as connection:
        return await games.open_in_series(connection, series_id, user_id)
