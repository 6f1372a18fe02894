"""Which game a typed command means.

One rule covers every shot and hint. It is spent only in the game of the member's latest action, on
either front end, and only if nothing has happened since in another game of theirs that can be
played from this channel: no turn, ping or end. Otherwise they are asked.
"""

from contextlib import suppress

from seabattle.language import Phrase, phrase
from seabattle.model import Listing, MatchView, Phase, Place, UnreadableGame
from seabattle.model.refusals import NextStep, NoGame, NotNow
from seabattle.play import current_games, games, lobby, matches
from seabattle.play.current_games import TRAINING
from seabattle.play.matches import view_of
from seabattle.play.mode import CREW, find_mode, modes_where
from seabattle.play.tables import games as games_table
from seabattle.runtime.context import Context


class WhichGame(NotNow):
    """It is not certain which game a command is for, so nothing has been done."""

    def __init__(self, text: Phrase, offered: list[MatchView], or_training: bool = False) -> None:
        super().__init__(text)
        self.or_training = or_training
        """Whether they may have meant their training position."""
        self.offered = offered
        """The member's own views of the games that they may have meant, their latest first."""


async def meant(context: Context, user_id: int, place: Place) -> int:
    """The game that a typed shot or hint is for, or `TRAINING`. In doubt, raises `WhichGame`."""
    last = await current_games.latest(context, user_id)
    last_id = last.game_id if last else None
    playable = await _playable_in(context, user_id, place, last_id)
    is_here = last_id == TRAINING or any(one.id == last_id for one in playable)
    if last and is_here and not last.is_interrupted_in(place):
        return last.game_id
    has_ended = not is_here and await _has_ended(context, last_id)
    if not (is_here or playable or has_ended):
        raise NoGame(phrase("You have no game in this channel."), next_step=NextStep.NEW_GAME)
    text = phrase("That game is over.") if has_ended else phrase("Which game?")
    raise WhichGame(text, await _views(context, user_id, playable), last_id == TRAINING)


def is_to_fire(view: MatchView) -> bool:
    return view.phase is Phase.BATTLE and view.side_to_fire == view.side


async def game_id(
    context: Context, user_id: int, place: Place, *, or_challenge: bool = False
) -> int | None:
    """The game for a command that spends nothing: the member's latest if it is here, or else any.

    With `or_challenge`, a challenge that they have made here counts as a game.
    """
    last = await current_games.latest(context, user_id)
    playable = await _playable_in(context, user_id, place, last and last.game_id, or_challenge)
    return playable[0].id if playable else None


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
            is_crew = find_mode(match.mode).has_crew
            found.append(view_of(match, CREW if is_crew else matches.side_of(match, user_id)))
    return found


async def is_training(context: Context, user_id: int) -> bool:
    last = await current_games.latest(context, user_id)
    return last is not None and last.game_id == TRAINING


async def _playable_in(
    context: Context, user_id: int, place: Place, last_id: int | None, or_challenge: bool = False
) -> list[Listing]:
    """The games that a member can play from a channel.

    Their latest comes first, then the channel's own, and then those that follow the member about.
    """
    rows, crewed = games_table.c, modes_where(lambda mode: mode.has_crew)
    in_channel = rows.guild_id == place.guild_id, rows.channel_id == place.channel_id
    async with context.database.read() as connection:
        listings = await games.open_of(connection, user_id)
        if place.server_id:
            is_crewed = rows.ended_at.is_(None), rows.mode.in_(crewed)
            listings += await games.listed(connection, *in_channel, *is_crewed)

    def is_playable(one: Listing) -> bool:
        mode = find_mode(one.mode)
        if mode.follows_player and one.phase != Phase.OFFERED:
            return mode.has_opponent or context.now() < one.deadline
        is_own_challenge = or_challenge and one.player_0 == user_id
        return one.place == place and (one.phase != Phase.OFFERED or is_own_challenge)

    return sorted(
        filter(is_playable, listings),
        key=lambda one: (
            one.id != last_id,
            find_mode(one.mode).follows_player,
            one.phase == Phase.OFFERED,
        ),
    )


async def _has_ended(context: Context, match_id: int | None) -> bool:
    async with context.database.read() as connection:
        found = await games.listed(connection, games_table.c.id == match_id)
    return any(one.phase == Phase.OVER for one in found)
