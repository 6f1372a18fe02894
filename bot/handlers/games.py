"""Starting, finding, inspecting and leaving a game."""

from bot.controls import Control, UnknownControl
from bot.handlers import display, duels
from bot.handlers.call import Call
from bot.screens import prompts
from bot.screens.board import IN_SETUP
from seabattle.engine import Level, Rules
from seabattle.sessions import battles, lobby, matches, setup, solo
from seabattle.sessions.model import Listing, Match, Mode, Phase
from seabattle.sessions.refusals import AlreadyPlaying, NotNow


async def new(call: Call, rules: Rules, level: Level) -> None:
    try:
        match = await solo.play_computer(call.context, call.member, call.place, rules, level)
    except AlreadyPlaying as refusal:
        await call.reply.private(prompts.confirm_restart(refusal.running, rules, level))
        return
    async with call.game(match.id) as match:
        if match.has_public_board and call.reply.is_on_private_message:
            await call.reply.panel("Your new game is below.")
        await display.anew(call, match)


async def restart(call: Call, control: Control) -> None:
    rules, level = prompts.restart_settings(control)
    async with call.clicked_game(control) as (match, side):
        if _has_come_to_count(control, match):
            await call.reply.panel(prompts.confirm_restart(match, rules, level))
            return
        if not match.is_over:
            match = await battles.resign(call.context, match, side)
    await new(call, rules, level)
    async with call.game(match.id) as match:
        await call.app.boards.redraw(match)


async def pass_and_play(call: Call, rules: Rules) -> None:
    match = await solo.pass_and_play(call.context, call.member, call.place, rules)
    async with call.game(match.id) as match:
        await display.anew(call, match)


async def uncover(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        current = (control.version, control.detail) == (match.turn, str(side))
        if match.mode is not Mode.PASS_AND_PLAY:
            raise UnknownControl
        await display.in_place(call, match, uncovered=current)


async def rematch(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if not match.is_over:
            raise NotNow("This game is still going. Finish it first.")
        if match.mode is Mode.DUEL:
            await duels.rematch(call, match, side)
            return
    if match.level:
        await new(call, match.rules, match.level)
    else:
        await pass_and_play(call, match.rules)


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


async def fleet_command(call: Call) -> None:
    async with call.own_game() as (match, side):
        await _show_fleet(call, match, side)


async def fleet(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if await _may_go_on(call, control, match):
            await _show_fleet(call, match, side)


async def status_command(call: Call) -> None:
    if await call.own_game_id() is None and (last := await _last_game_here(call)):
        await display.status(call, last, matches.side_of(last, call.member.id))
        return
    async with call.own_game() as (match, side):
        await display.status(call, match, side)


async def status(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if await _may_go_on(call, control, match):
            await display.status(call, match, side)


async def resign_command(call: Call) -> None:
    async with call.own_game(or_shared=True) as (match, _):
        battles.require_resignable(match)
        await call.reply.private(prompts.confirm_resign(match))


async def ask_to_resign(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, _):
        if await _may_go_on(call, control, match):
            battles.require_resignable(match)
            await call.reply.panel(prompts.confirm_resign(match))


async def resign(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if not await _may_go_on(call, control, match):
            return
        if _has_come_to_count(control, match):
            await call.reply.panel(prompts.confirm_resign(match))
            return
        match = await battles.resign(call.context, match, side)
        if match.is_private:
            await display.in_place(call, match)
        else:
            await call.reply.panel("You resigned." if match.turn else "The game is called off.")
            await call.app.boards.redraw(match, call.reply)


async def keep_playing(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, _):
        if match.is_private:
            await display.in_place(call, match, uncovered=match.turn == control.version)
        else:
            await call.reply.panel("Play on! `/seabattle board` brings your board down.")


async def _show_fleet(call: Call, match: Match, side: int) -> None:
    if match.mode is Mode.DAILY:
        raise NotNow("You have no fleet in the daily: nobody fires back.")
    if setup.is_placing(match, side):
        await display.setup_panel(call, match, side)
    elif match.phase is Phase.OFFERED:
        raise NotNow("Fleets are placed once the challenge is accepted.")
    else:
        await call.app.panels.open(call.reply, match, side)


async def _may_go_on(call: Call, control: Control, match: Match) -> bool:
    """Bring a stale board up to date on the way to a private answer.

    In pass and play that is all: the device may have changed hands since.
    """
    if match.mode is Mode.PASS_AND_PLAY and control.version != match.turn:
        await display.in_place(call, match)
        return False
    clicked = call.interaction.message
    left_setup = control.detail == IN_SETUP and match.phase is not Phase.SETUP
    stale = left_setup or match.is_over or control.version != match.turn
    if stale and clicked and clicked.id == match.message_id:
        await display.in_place(call, match)
    return True


def _has_come_to_count(control: Control, match: Match) -> bool:
    """The question promised no loss, but the first shot has been fired since."""
    return control.version == 0 and match.turn > 0 and not match.is_over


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
