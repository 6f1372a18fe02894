"""Who may review which side of a game."""

from dataclasses import replace
from typing import NamedTuple

from seabattle.language import phrase
from seabattle.model import MatchView, Place
from seabattle.model.match import Match
from seabattle.model.refusals import NotYours
from seabattle.modes import find_mode
from seabattle.sessions import matches
from seabattle.sessions.context import Context
from seabattle.sessions.views import view_of
from seabattle.storage import players


class Access(NamedTuple):
    view: MatchView
    """Of the side under review, in words or pictures as the reader likes."""
    is_own: bool
    other_side: int | None
    """Set if the reader may review that one too."""


async def admit(
    context: Context, match: Match, user_id: int, place: Place | None, asked: int | None
) -> Access:
    """Somebody who did not play must be in the channel where the game was on show."""
    mode, is_player = find_mode(match.mode), user_id in match.players
    is_open = match.winner is not None and mode.is_open_to_spectators(match)
    if not is_player and not (is_open and match.place == place):
        matches.side_of(match, user_id)  # Refuses, as for any game of someone else's.
    allowed = [side for side in (0, 1) if match.seats[side].user_id == user_id]
    async with context.database.read() as connection:
        reader = await players.preferences(connection, user_id)
        for side, seat in enumerate(match.seats if is_open else ()):
            if seat.user_id and (await players.preferences(connection, seat.user_id)).listed:
                allowed.append(side)
    with_shots = [side for side in (0, 1) if side in allowed and match.shots_by(side)]

    if is_open and asked is not None:
        side = asked
    elif is_player:
        side = mode.side_to_review(match, matches.side_of(match, user_id), asked)
    else:
        side = min(with_shots or (0, 1), key=lambda one: one != match.winner)
    seat = match.seats[side]
    if seat.user_id != user_id and side not in with_shots:
        raise NotYours(phrase("That player keeps their reviews private, or fired no shot."))
    view = view_of(match.with_seat(side, replace(seat, preferences=reader)), side)
    return Access(view, seat.user_id == user_id, 1 - side if 1 - side in with_shots else None)
