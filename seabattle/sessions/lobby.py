"""Who may start a game where, and which game a member means."""

from datetime import datetime

from seabattle.sessions import matches
from seabattle.sessions.context import Context
from seabattle.sessions.refusals import AlreadyPlaying, LimitReached
from seabattle.storage import games
from seabattle.storage.database import Connection
from seabattle.storage.errors import UnreadableGame
from seabattle.storage.games import Listing
from seabattle.storage.match import Match, Mode, Phase, Place

MAX_OPEN_GAMES = 25


async def open_games(context: Context, user_id: int) -> list[Listing]:
    async with context.database.read() as connection:
        return await games.open_of(connection, user_id)


async def last_finished(context: Context, user_id: int) -> int | None:
    async with context.database.read() as connection:
        return await games.last_finished(connection, user_id)


def takes_the_channel(listing: Listing) -> bool:
    """A member has one such game to a channel. Dailies and open challenges block nothing."""
    return listing.mode in (Mode.COMPUTER, Mode.DUEL) and listing.phase != Phase.OFFERED


def game_here(listings: list[Listing], place: Place) -> Listing | None:
    return next((one for one in listings if one.place == place and takes_the_channel(one)), None)


def shared_game_here(listings: list[Listing], place: Place) -> Listing | None:
    wanted = (Mode.PASS_AND_PLAY, place)
    return next((one for one in listings if (one.mode, one.place) == wanted), None)


def game_meant(listings: list[Listing], place: Place, now: datetime) -> Listing | None:
    """The game that a command is about: one in this channel, or else a daily under way."""
    dailies = (one for one in listings if one.mode == Mode.DAILY and now < one.deadline)
    return game_here(listings, place) or shared_game_here(listings, place) or next(dailies, None)


def offer_here(listings: list[Listing], place: Place, challenger: int) -> Listing | None:
    wanted = (Phase.OFFERED, place, challenger)
    return next((one for one in listings if (one.phase, one.place, one.player_0) == wanted), None)


async def check_room(
    context: Context, connection: Connection, user_id: int, place: Place
) -> Match | None:
    """Raise unless the member can begin a game here. Returns the draft that would give way."""
    listings = await games.open_of(connection, user_id)
    here = game_here(listings, place)
    if here is None:
        check_open_limit(listings)
        return None
    running = await readable(context, connection, here.id)
    if running and running.has_public_board:
        raise AlreadyPlaying(running)
    return running


async def make_room(context: Context, connection: Connection, user_id: int, place: Place) -> None:
    """Like `check_room`, and drop a fleet still being placed against the computer."""
    if draft := await check_room(context, connection, user_id, place):
        await matches.withdraw(context, connection, draft)


def check_open_limit(listings: list[Listing]) -> None:
    counted = sum(one.mode != Mode.DAILY and one.phase != Phase.OFFERED for one in listings)
    if counted >= MAX_OPEN_GAMES:
        raise LimitReached(
            f"You have {MAX_OPEN_GAMES} games open, which is the limit. Finish or resign one first."
        )


async def readable(context: Context, connection: Connection, match_id: int) -> Match | None:
    """The game, or None after voiding one that cannot be read."""
    try:
        return await matches.load_in(context, connection, match_id)
    except UnreadableGame:
        await games.set_aside(connection, match_id, context.now())
        return None
