"""All of a member's unfinished games and challenges, wherever they are."""

from typing import NamedTuple

from seabattle.model import Listing, MatchView, Phase, UnreadableGame
from seabattle.model.refusals import NoGame
from seabattle.modes import find_mode
from seabattle.sessions import lobby, matches
from seabattle.sessions.context import Context
from seabattle.sessions.views import view_of

MOST_LISTED = 100
"""Only challenges from other members can take a list past the limit on open games."""


class OpenGame(NamedTuple):
    view: MatchView
    """The member's own."""
    is_their_turn: bool


async def open_games(context: Context, user_id: int) -> list[OpenGame]:
    """Those that wait for the member come first, and then the nearest deadline."""
    listings = await lobby.open_games(context, user_id)
    listings.sort(key=lambda one: one.phase == Phase.OFFERED)
    found = [await _open_game(context, one, user_id) for one in listings[:MOST_LISTED]]
    return sorted(
        filter(None, found), key=lambda one: (not one.is_their_turn, one.view.timer.deadline)
    )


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
