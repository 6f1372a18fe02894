import asyncio
from datetime import datetime

from seabattle.model import Listing, Mode, Phase, Place
from seabattle.model.match import Match
from seabattle.model.refusals import AlreadyPlaying
from seabattle.modes import find_mode
from seabattle.sessions import lobby, matches
from seabattle.sessions.context import Context
from seabattle.sessions.holding import lock_of
from seabattle.storage import games
from seabattle.storage.database import Connection


def takes_the_channel(listing: Listing) -> bool:
    return listing.mode in (Mode.COMPUTER, Mode.DUEL) and listing.phase != Phase.OFFERED


def game_here(listings: list[Listing], place: Place) -> Listing | None:
    return next((one for one in listings if one.place == place and takes_the_channel(one)), None)


def shared_game_here(listings: list[Listing], place: Place) -> Listing | None:
    wanted = (Mode.PASS_AND_PLAY, place)
    return next((one for one in listings if (one.mode, one.place) == wanted), None)


def game_meant(listings: list[Listing], place: Place, now: datetime) -> Listing | None:
    dailies = (one for one in listings if one.mode == Mode.DAILY and now < one.deadline)
    return game_here(listings, place) or shared_game_here(listings, place) or next(dailies, None)


def offer_here(listings: list[Listing], place: Place, challenger: int) -> Listing | None:
    wanted = (Phase.OFFERED, place, challenger)
    return next((one for one in listings if (one.phase, one.place, one.player_0) == wanted), None)


async def check_room(
    context: Context, connection: Connection, user_id: int, place: Place
) -> Match | None:
    """Raise if the member has a public game here. Returns a draft against the computer."""
    listings = await games.open_of(connection, user_id)
    here = game_here(listings, place)
    if here is None:
        lobby.check_open_limit(listings)
        return None
    running = await lobby.readable(context, connection, here.id)
    if running and find_mode(running.mode).has_public_board(running):
        raise AlreadyPlaying(running)
    return running


async def make_room(context: Context, connection: Connection, user_id: int, place: Place) -> None:
    if draft := await check_room(context, connection, user_id, place):
        await matches.withdraw(context, connection, draft)


def tournament_lock(context: Context, tournament_id: int) -> asyncio.Lock:
    return lock_of(context, ("tournament", tournament_id))
