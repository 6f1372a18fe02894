"""Following other people's public games. A watcher gets the public view, as the channel does.

Asking from a channel proves that a member can see it. That opens the one game or event that they
asked about, for a day, and nothing else.
"""

from datetime import timedelta

from seabattle.language import phrase
from seabattle.model import MatchView, Member, Place
from seabattle.model.refusals import NextStep, NotYours
from seabattle.modes import find_mode
from seabattle.sessions import matches
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session
from seabattle.storage import passes

WATCH_FOR = timedelta(days=1)


def game_subject(match_id: int) -> str:
    return f"g{match_id}"


def tournament_subject(tournament_id: int) -> str:
    return f"t{tournament_id}"


async def look_from(context: Context, match_id: int, member: Member, place: Place) -> MatchView:
    """A player's own view of a game, or the public view for anyone else in its channel."""
    session = Session(context, await matches.load(context, match_id), member)
    view = session.public_view
    if member.id in view.players:
        return session.view
    if not view.has_public_board or view.place != place:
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
    match = await matches.load(context, match_id)
    if member.id not in match.players:
        if not find_mode(match.mode).has_public_board(match):
            raise _not_theirs()
        event = [tournament_subject(match.tournament_id)] if match.tournament_id else []
        await require_allowed(context, member.id, game_subject(match_id), *event)
    return Session(context, match, member)


def _not_theirs() -> NotYours:
    return NotYours(phrase("This is someone else's game."), next_step=NextStep.NEW_GAME)
