"""Which game a typed command means: the one that the member last opened or played in that channel.

A command never falls through to another game. If that one has ended, or another has since called on
the member, they are asked.
"""

from contextlib import suppress
from datetime import datetime

from seabattle.db.database import Connection
from seabattle.language import Phrase, phrase
from seabattle.model import Listing, MatchView, Phase, Place, UnreadableGame
from seabattle.model.refusals import NextStep, NoGame, NotNow
from seabattle.play import current_games, games, lobby, matches
from seabattle.play.current_games import TRAINING
from seabattle.play.matches import view_of
from seabattle.play.mode import find_mode
from seabattle.play.tables import games as games_table
from seabattle.runtime.context import Context


class WhichGame(NotNow):
    """It is not certain which game a command is for, so nothing has been done."""

    def __init__(self, text: Phrase, offered: list[MatchView], ended: int | None = None) -> None:
        super().__init__(text)
        self.offered = offered
        """The member's own views of the games that they may have meant."""
        self.ended = ended
        """The game that they were playing, if it is over."""


async def meant(context: Context, user_id: int, place: Place, *, to_fire: bool = False) -> int:
    """The game that a typed command is for, or `TRAINING`. In doubt, raises `WhichGame`."""
    async with context.database.read() as connection:
        listings = await games.open_of(connection, user_id)
        begun = [one for one in listings if one.phase != Phase.OFFERED]
        playable = playable_in(begun, place, context.now())
        last, was_called = await current_games.get_with_doubt(connection, user_id, place)
        if last is None and all(find_mode(one.mode).follows_player for one in playable):
            last = await current_games.get(connection, user_id, current_games.ANY_CHANNEL)
        is_crewed = await _is_open_to_crew(connection, last, listings)
    is_a_game = last != TRAINING and not is_crewed
    if last is None and len(playable) == 1:
        return playable[0].id
    if last is not None and is_a_game and all(one.id != last for one in listings):
        offered = await _views(context, user_id, playable)
        raise WhichGame(phrase("That game is over."), offered, ended=last)
    if last is None or (is_a_game and all(one.id != last for one in begun)):
        if not playable:
            raise NoGame(phrase("You have no game in this channel."), next_step=NextStep.NEW_GAME)
        raise WhichGame(phrase("Which game?"), await _views(context, user_id, playable))
    rivals = [one for one in playable if one.id != last and find_mode(one.mode).has_opponent]
    if to_fire and (waiting := list(filter(is_to_fire, await _views(context, user_id, rivals)))):
        own = await _views(context, user_id, [one for one in begun if one.id == last])
        if own and own[0].phase is Phase.BATTLE and not is_to_fire(own[0]):
            raise WhichGame(phrase("It is not your turn in that game, but it is in:"), waiting)
        if was_called:
            current_games.LAST_STORED.of(context).pop(
                user_id, None
            )  # So that the answer is stored.
            raise WhichGame(phrase("Which game?"), own + waiting)
    return last


def is_to_fire(view: MatchView) -> bool:
    return view.phase is Phase.BATTLE and view.side_to_fire == view.side


async def game_id(
    context: Context, user_id: int, place: Place, *, or_challenge: bool = False
) -> int | None:
    """The game to show a member who asks for their board here: the current one, or else any.

    With `or_challenge`, a challenge that they have made here since counts as the current one.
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
    for one in listings:  # The most recently played come first.
        if one in playable and (one.id == last or one.phase == Phase.OFFERED):
            return one.id
    return playable[0].id if playable else None


def playable_in(listings: list[Listing], place: Place, now: datetime) -> list[Listing]:
    """Games playable in a channel: its own first, then its challenges, then dailies and hunts."""
    following = [one for one in listings if find_mode(one.mode).follows_player]
    here = [one for one in listings if one.place == place and one not in following]
    here.sort(key=lambda one: one.phase == Phase.OFFERED)
    return here + [one for one in following if now < one.deadline]


async def note(context: Context, user_id: int, place: Place, match_id: int) -> None:
    """Make a game or `TRAINING` the member's current one in a channel."""
    if current_games.LAST_STORED.of(context).get(user_id) == (place.channel_id, match_id):
        return
    async with context.database.write() as connection:
        listings = {one.id: one for one in await games.open_of(connection, user_id)}
        game = listings.get(match_id)
        last = await current_games.get(connection, user_id, place)
        if game and game.phase == Phase.OFFERED and last in listings:
            return  # Making a challenge does not interrupt the game that is being played.
        await current_games.put(connection, user_id, place, match_id)
        if find_mode(game.mode).follows_player if game else match_id == TRAINING:
            fixed = [key for key, one in listings.items() if not find_mode(one.mode).follows_player]
            await current_games.put_everywhere(connection, user_id, match_id, sparing=fixed)
    current_games.LAST_STORED.of(context)[user_id] = place.channel_id, match_id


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


async def _views(context: Context, user_id: int, listings: list[Listing]) -> list[MatchView]:
    found = []
    for listing in listings:
        with suppress(UnreadableGame, NoGame):
            match = await matches.load(context, listing.id)
            found.append(view_of(match, matches.side_of(match, user_id)))
    return found


async def _is_open_to_crew(connection: Connection, last: int | None, own: list[Listing]) -> bool:
    """Whether the member's last game is an unfinished one that has a crew, and so no seats."""
    if not last or any(one.id == last for one in own):
        return False
    found = await games.listed(connection, games_table.c.id == last)
    return any(find_mode(one.mode).has_crew and one.phase != Phase.OVER for one in found)
