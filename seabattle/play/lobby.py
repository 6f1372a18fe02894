"""Who may start a game where, and starting the games that need only one member."""

from dataclasses import replace

from seabattle.db.database import Connection
from seabattle.engine import Fleet, Rules
from seabattle.language import phrase, plural_phrase
from seabattle.model import (
    Listing,
    Member,
    NewGame,
    Phase,
    Place,
    PlayerAction,
    Seat,
    UnreadableGame,
)
from seabattle.model.match import Match
from seabattle.model.refusals import LimitReached, NotNow
from seabattle.play import games, matches
from seabattle.play.mode import find_mode
from seabattle.runtime.context import Context
from seabattle.servers.channels import channels_instead

MAX_OPEN_GAMES = 25


async def start(context: Context, member: Member, place: Place, wanted: NewGame) -> int:
    """Start a game that needs only one member, and return its id.

    It is private if the server keeps public games to other channels. A game like it in this channel
    is carried on with if its mode allows, and otherwise raises `AlreadyPlaying`.
    """
    mode = find_mode(wanted.mode)
    if PlayerAction.START_ALONE not in mode.actions:
        raise NotNow(phrase("That kind of game can't be started like this."))
    new = matches.dealt(context, wanted.mode, place, wanted.rules, mode.seats_for(member))
    is_private = wanted.private or bool(await channels_instead(context, place))
    new = replace(new, level=wanted.level, private=is_private)
    async with context.database.write([member.id]) as connection:
        for running in await _games_in_the_way(context, connection, member.id, new):
            stays_private = new.private or (running.private and not wanted.public)
            if kept := mode.make_way(running, replace(new, private=stays_private)):
                if kept is not running:
                    await matches.commit_in(context, connection, running, kept)
                return kept.id
            await matches.withdraw(context, connection, running)
        return (await matches.add(context, connection, matches.opened(new, context.now()))).id


def new_attempt(
    context: Context, mode: str, member: Member, place: Place, rules: Rules, fleet: Fleet
) -> Match:
    """A member's go at a fleet that does not fire back, not yet stored or begun."""
    return matches.dealt(context, mode, place, rules, (Seat(*member), Seat()), ((), fleet))


async def set_audience(
    context: Context, match: Match, member: Member, place: Place, is_public: bool
) -> Match:
    """Make a member's game public in this channel, or private. Its board starts afresh."""
    after = replace(match, private=not is_public, message_id=None)
    if is_public and (channels := await channels_instead(context, place)):
        raise NotNow(
            phrase(
                "Public games are played in {channels}, so this one is private.", channels=channels
            )
        )
    async with context.database.write(match.players) as connection:
        if is_public and place != match.place:
            if in_the_way_of(match, await games.open_of(connection, match.players[0]), place):
                raise NotNow(phrase("You have another game in this channel. Finish that first."))
            after = after.brought_to(place, member)
            await matches.remember_players(connection, after)
        return await matches.commit_in(context, connection, match, after)


async def require_room(connection: Connection, user_id: int) -> None:
    check_open_limit(await games.open_of(connection, user_id))


async def open_games(context: Context, user_id: int) -> list[Listing]:
    async with context.database.read() as connection:
        return await games.open_of(connection, user_id)


async def open_in_server(context: Context, guild_id: int) -> list[Listing]:
    async with context.database.read() as connection:
        return await games.open_in_server(connection, guild_id)


async def last_finished(context: Context, user_id: int) -> int | None:
    async with context.database.read() as connection:
        return await games.last_finished(connection, user_id)


def in_the_way_of(game: Match | Listing, listings: list[Listing], place: Place) -> list[Listing]:
    """Those of a member's games that stop this one being played in a channel."""
    if not find_mode(game.mode).one_to_a_channel:
        return []
    return [one for one in listings if (one.mode, one.place) == (game.mode, place)]


def check_open_limit(listings: list[Listing]) -> None:
    counted = sum(
        find_mode(one.mode).counts_towards_limit and one.phase != Phase.OFFERED for one in listings
    )
    if counted >= MAX_OPEN_GAMES:
        raise LimitReached(
            plural_phrase(
                "You have {count} game open, which is the limit. Finish or resign it first.",
                "You have {count} games open, which is the limit. Finish or resign one first.",
                MAX_OPEN_GAMES,
            )
        )


async def readable(context: Context, connection: Connection, match_id: int) -> Match | None:
    """The game, or None after voiding one that cannot be read."""
    try:
        return await matches.load_in(context, connection, match_id)
    except UnreadableGame:
        await games.set_aside(connection, match_id, context.now())
        return None


async def _games_in_the_way(
    context: Context, connection: Connection, user_id: int, new: Match
) -> list[Match]:
    """Load a member's games that stop a new one here. With none, check the limit on open games."""
    listings = await games.open_of(connection, user_id)
    here = in_the_way_of(new, listings, new.place)
    if not here:
        check_open_limit(listings)
    return [match for one in here if (match := await readable(context, connection, one.id))]
