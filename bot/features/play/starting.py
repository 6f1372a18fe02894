"""Starting a game that needs only one member, or a rematch. If another is in the way, ask."""

from seabattle.engine import Level
from seabattle.language import _, marked
from seabattle.model import MatchView, NewGame, Place, PlayerAction
from seabattle.model.refusals import AlreadyPlaying, Outdated
from seabattle.play import lobby
from seabattle.play.session import peek
from seabattle.servers.channels import channels_instead

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.screen import Screen
from ...words.game import parse_new_game
from .entering import clicked_game, send_board, update_board
from .presenter import present
from .resigning import confirmation

RULES_HELP = {
    "rules": marked(
        "classic: five ships, 10×10 (default). grid: a quick 7×7. ten: ten ships, as on paper"
    ),
    "touching": marked("May ships touch? Usually only in Grid"),
    "extra_shot": marked("Fire again after a hit? Usually yes, except in Classic"),
    "salvo": marked("Fire a shot for each of your ships afloat, all at once? Usually no"),
}


async def start(
    request: Request,
    wanted: NewGame,
    *,
    or_resume: bool = False,
    in_place: bool = False,
    place: Place | None = None,
) -> None:
    """Start a game in this channel, or in `place`, and show it.

    If another is in the way, ask whether to resign it, or with `or_resume`, just show it.
    `in_place` lets a private screen replace the private message that was clicked.
    """
    place = place or request.place
    try:
        match_id = await lobby.start(request.context, request.member, place, wanted)
    except AlreadyPlaying as refusal:
        match_id = refusal.running.id
        if not or_resume:
            running = await peek(request.context, match_id, request.member, request.place)
            await request.reply.private(_ask_to_give_up(running.view, wanted))
            return
    async with request.enter(match_id) as session:
        is_public = session.view.has_public_board
        if is_public and request.reply.is_on_private_message:
            await request.reply.panel(_("Your new game is below."))
        await (update_board if in_place and not is_public else send_board)(request, session)
    if not wanted.private and (channels := await channels_instead(request.context, place)):
        await request.reply.private(
            _("Public games are played in {channels}, so this one is private.", channels=channels)
        )


@action("restart")
async def give_up_and_start(request: Request, control: Control) -> None:
    try:
        wanted = parse_new_game(control.detail)
    except ValueError:
        raise UnknownControl from None
    request.ignore_double_tap()
    async with clicked_game(request, control) as session:
        try:
            if not session.view.is_over:
                await session.resign(control.version)
        except Outdated:
            await request.reply.panel(_ask_to_give_up(session.view, wanted))
            return
        if session.view.is_private:
            await update_board(request, session)
    await start(request, wanted)


def _ask_to_give_up(running: MatchView, wanted: NewGame) -> Screen:
    return confirmation(running, present(running).restart_question(wanted))


@action("rematch")
async def rematch(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        if PlayerAction.OFFER_REMATCH in session.view.actions:
            await present(session.view).offer_rematch(request, session)
            return
        request.ignore_double_tap()
        wanted = session.same_again()
    if wanted.level and control.detail in list(Level):
        wanted = wanted._replace(level=Level(control.detail))
    await start(request, wanted)
