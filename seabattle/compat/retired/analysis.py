from seabattle.model.match import Match
from seabattle.sessions.context import Context
from seabattle.sessions.hints import Hint, count_hint, work_out_hint


async def hint(context: Context, match: Match) -> tuple[Match, Hint]:
    """A hint, and the match with it counted."""
    found = await work_out_hint(context, match)
    return await count_hint(context, match), found


MOST_MEMORIES = 200
