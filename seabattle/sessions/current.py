"""Which game a command means: the one that the member last opened or played in that channel."""

from datetime import datetime

from seabattle.model import Listing, Phase, Place
from seabattle.modes import find_mode
from seabattle.sessions import lobby
from seabattle.sessions.context import Context
from seabattle.storage import current_games, games


async def game_id(
    context: Context, user_id: int, place: Place, *, or_challenge: bool = False
) -> int | None:
    """The game that a member's command in a channel acts on, if they have one.

    With `or_challenge`, a challenge that the member has made here counts as a game.
    """
    async with context.database.read() as connection:
        listings = await games.open_of(connection, user_id)
        last = await current_games.get(connection, user_id, place)
    listings = [
        one
        for one in listings
        if one.phase != Phase.OFFERED or (or_challenge and one.player_0 == user_id)
    ]
    playable = playable_in(listings, place, context.now())
    return next(
        (one.id for one in playable if one.id == last), playable[0].id if playable else None
    )


def playable_in(listings: list[Listing], place: Place, now: datetime) -> list[Listing]:
    """Games playable in a channel: its own first, then its challenges, then dailies and hunts."""
    following = [one for one in listings if find_mode(one.mode).follows_player]
    here = [one for one in listings if one.place == place and one not in following]
    here.sort(key=lambda one: one.phase == Phase.OFFERED)
    return here + [one for one in following if now < one.deadline]


async def note(context: Context, user_id: int, place: Place, match_id: int) -> None:
    """Make a game the member's current one in a channel, unless the cache says that it is.

    Only one process serves a channel, so the cache can be trusted.
    """
    key, known = (user_id, place.channel_id), context.current_games
    if known.get(key) != match_id:
        async with context.database.write() as connection:
            await current_games.put(connection, user_id, place, match_id)
        known[key] = match_id


async def last_ended(context: Context, user_id: int, place: Place) -> int | None:
    async with context.database.read() as connection:
        return await games.last_ended_in(connection, user_id, place.channel_id)


async def movable_to(context: Context, user_id: int, place: Place) -> list[Listing]:
    """The member's games elsewhere that could carry on here, should their channels have gone."""
    listings = await lobby.open_games(context, user_id)
    return [
        one
        for one in listings
        if one.place != place and one.phase != Phase.OFFERED
        if find_mode(one.mode).may_move(one, place)
        and not lobby.in_the_way_of(one, listings, place)
    ]
