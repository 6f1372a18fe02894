"""What one finished game is worth to a player: its points, and the feats that medals count.

Giving up is never quicker than playing on. It earns the player who does it nothing, and their
opponent no feat.
"""

from seabattle.ai.sonar.dealing import level_of
from seabattle.db.database import Connection
from seabattle.engine import Level
from seabattle.model import Ending
from seabattle.model.feats import Feat
from seabattle.model.match import Match
from seabattle.model.seats import is_guest
from seabattle.play.mode import Unranked, find_mode

POINTS_FOR_PLAYING, POINTS_FOR_WINNING = 10, 10


def sides_with_careers(match: Match) -> dict[int, int]:
    """Each member's side, by their id. A guest, a crew and a shared device have no career."""
    seats = () if find_mode(match.mode).shares_device else match.seats
    ids = ((seat.user_id, side) for side, seat in enumerate(seats))
    return {user_id: side for user_id, side in ids if user_id and not is_guest(user_id)}


def points_for(match: Match, side: int) -> int:
    """A side's points for a game that has a winner. A win with hints, or unranked, adds nothing."""
    if match.ending is not Ending.SUNK:
        fewest_to_win = sum(kind.length for kind in match.rules.ships)
        has_played = side == match.winner and match.shots_taken_by(side) >= fewest_to_win
        return POINTS_FOR_PLAYING * has_played
    is_ranked = not isinstance(find_mode(match.mode), Unranked)
    return POINTS_FOR_PLAYING + POINTS_FOR_WINNING * (is_ranked and match.is_won_unaided_by(side))


async def feats_in(connection: Connection, match: Match, side: int) -> list[Feat]:
    """List what a side did in a game that has a winner."""
    if match.ending is not Ending.SUNK:
        return []
    mode, own_ships = find_mode(match.mode), len(match.game.target_of(1 - side).afloat)
    has_won = match.is_won_unaided_by(side) and not mode.may_repeat_fleet
    is_perfect = has_won and match.rules.shows_counts and not match.game.target_of(side).misses
    done = {
        Feat.GAME: True,
        Feat.COMEBACK: has_won and mode.is_battle and own_ships == 1,
        Feat.NO_LOSSES: has_won and mode.is_battle and own_ships == len(match.rules.ships),
        Feat.DUEL: mode.has_opponent,
        Feat.DUEL_WON: mode.has_opponent and has_won,
        Feat.EVENT_GAME: match.event_id is not None,
        Feat.PERFECT_SONAR: is_perfect,
        Feat.PERFECT_HARD_SONAR: is_perfect and level_of(match.game.fleets[1]) is Level.HARD,
    }
    of_any_mode = [feat for feat, is_done in done.items() if is_done]
    return of_any_mode + await mode.feats(connection, match)
