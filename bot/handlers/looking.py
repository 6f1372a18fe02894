"""Looking at a game: its board, a fleet, or its status in words."""

from bot.controls import Control, UnknownControl
from bot.handlers import display
from bot.handlers.call import Call
from seabattle.sessions import battles, lobby, matches, setup
from seabattle.sessions.model import Listing, Match, Mode, Phase
from seabattle.sessions.refusals import NotNow


async def board(call: Call) -> None:
    """With no game in this channel: the member's own challenge here, or a stranded game."""
    listings = await lobby.open_games(call.context, call.member.id)
    if lobby.game_here(listings, call.place) is None:
        if offer := lobby.offer_here(listings, call.place, call.member.id):
            async with call.game(offer.id) as match:
                await display.anew(call, match)
            return
        await _fetch_stranded_game(call, listings)
    async with call.own_game(or_shared=True) as (match, _):
        await display.anew(call, match)


async def uncover(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        current = (control.version, control.detail) == (match.turn, str(side))
        if match.mode is not Mode.PASS_AND_PLAY:
            raise UnknownControl
        await display.in_place(call, match, uncovered=current)


async def fleet_command(call: Call) -> None:
    async with call.own_game() as (match, side):
        await _show_fleet(call, match, side)


async def fleet(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if await display.may_go_on(call, control, match):
            await _show_fleet(call, match, side)


async def status_command(call: Call) -> None:
    if await call.own_game_id() is None and (last := await _last_game_here(call)):
        await display.status(call, last, matches.side_of(last, call.member.id))
        return
    async with call.own_game() as (match, side):
        await display.status(call, match, side)


async def status(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if await display.may_go_on(call, control, match):
            await display.status(call, match, side)


async def _show_fleet(call: Call, match: Match, side: int) -> None:
    if match.mode is Mode.DAILY:
        raise NotNow("You have no fleet in the daily: nobody fires back.")
    if setup.is_placing(match, side):
        await display.setup_panel(call, match, side)
    elif match.phase is Phase.OFFERED:
        raise NotNow("Fleets are placed once the challenge is accepted.")
    else:
        await call.app.panels.open(call.reply, match, side)


async def _last_game_here(call: Call) -> Match | None:
    match_id = await lobby.last_finished(call.context, call.member.id)
    last = await matches.load(call.context, match_id) if match_id else None
    return last if last and last.place == call.place else None


async def _fetch_stranded_game(call: Call, listings: list[Listing]) -> None:
    """Bring a game over from a channel that was deleted, locked or left."""
    for one in filter(lobby.takes_the_channel, listings):
        # A duel is rated in its own server, so it moves only within it.
        may_come = one.mode == Mode.COMPUTER or one.guild_id == call.place.guild_id
        if may_come and await call.app.channels.is_stranded(one.place):
            async with call.game(one.id) as match:
                await battles.move(call.context, match, call.place)
                call.app.boards.handles.take(match.id, call.context.now())
            return
