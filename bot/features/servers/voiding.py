"""`/seabattle-admin end`: voiding a stuck game."""

from discord import app_commands

from seabattle.language import _, marked, phrase
from seabattle.model import Listing
from seabattle.model.refusals import NoGame
from seabattle.play import holding, lobby
from seabattle.play.mode import find_mode

from ...interactions.actions import action
from ...interactions.commands import Someone, command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.screen import Menu, Screen
from ...screens.wording import relative, small
from ...words.terms import dotted, lines
from ..play.presenter import listed

_GAMES_OFFERED = 10


@command("end", marked("Void a stuck game, so that it counts for nobody"))
@app_commands.describe(player=marked("One of its players. Not needed if this channel has one game"))
async def end_command(request: Request, player: Someone | None = None) -> None:
    games = await lobby.open_in_server(request.context, request.require_manager())
    if player:
        games = [one for one in games if player.id in (one.player_0, one.player_1)]
        if not games:
            raise NoGame(phrase("They have no unfinished game in this server."))
    # A named player's game may be in a channel that no longer exists.
    games = [one for one in games if one.place == request.place] or (games if player else [])
    if not games:
        raise NoGame(
            phrase(
                "There is no unfinished game in this channel. Name a `player` to look elsewhere."
            )
        )
    if len(games) == 1:
        await _void(request, games[0])
    else:
        await request.reply.private(_which_game(games))


@action("end-game")
async def end_chosen(request: Request, control: Control) -> None:
    games = await lobby.open_in_server(request.context, request.require_manager())
    chosen = next((one for one in games if str(one.id) == request.chosen), None)
    if chosen is None:
        raise NoGame(phrase("That game has ended already."))
    await _void(request, chosen)


async def _void(request: Request, stuck: Listing) -> None:
    async with holding.void(request.context, stuck.id):
        if find_mode(stuck.mode).has_crew:
            text = _("{game}: it is over now, and its score so far stands.", game=listed(stuck))
        else:
            text = _("{game}: the game is void, and counts for nobody.", game=listed(stuck))
        await request.reply.panel(text)


def _which_game(games: list[Listing]) -> Screen:
    """Ask which game to void, listing first those that have waited longest."""
    offered = sorted(games, key=lambda one: one.timer_since)[:_GAMES_OFFERED]
    labels = {str(one.id): _("Game {number}", number=one.id) for one in offered}
    rows = [
        dotted(
            f"- {labels[str(one.id)]}",
            listed(one),
            f"<#{one.channel_id}>",
            _("last move {when}", when=relative(one.timer_since)),
        )
        for one in offered
    ]
    more = _("There are more. Name a `player` to narrow them down.")
    text = lines(_("Which game?"), *rows, small(more) if len(games) > len(offered) else None)
    return Screen(text, [[Menu(_("Pick the game to void"), Control("end-game"), labels)]])
