"""Building a view of a match from what its viewer may know."""

from dataclasses import fields

from seabattle.model import MatchView
from seabattle.model.match import Match
from seabattle.modes import find_mode

# Only fields that `MatchView` declares are copied, so a new secret in `Match` stays out.
_COPIED = {one.name for one in fields(MatchView)} & {one.name for one in fields(Match)}


def view_of(match: Match, side: int | None, has_page: bool = False) -> MatchView:
    """One side's view of a match, or with None, the public view."""
    mode = find_mode(match.mode)
    aims_in_private = match.rules.salvo and mode.has_opponent
    sees_picks = side == match.side_to_fire or not aims_in_private
    return MatchView(
        side=side,
        board=mode.view_for(match, None if match.covered else side),
        actions=mode.actions,
        is_private=mode.is_private(match),
        has_public_board=mode.has_public_board(match),
        keeps_ping=mode.keeps_ping(match),
        fair_play=mode.fair_play(match),
        aims_in_private=aims_in_private,
        shares_device=mode.shares_device,
        has_page=has_page,
        visible_picks=match.picks if sees_picks else (),
        **{name: getattr(match, name) for name in _COPIED},
    )
