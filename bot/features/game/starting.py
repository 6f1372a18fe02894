"""Starting a game that needs only one member, and asking first if another is in its way."""

from bot.features.game import keypad
from bot.features.game.channels import game_channels_elsewhere
from bot.features.game.entering import clicked_game, send_board
from bot.features.game.resigning import confirmation
from bot.features.presenters import present
from bot.interactions.request import Request
from bot.screens.controls import Action, Control, UnknownControl
from bot.screens.screen import Screen
from seabattle.engine import Level, RuleSet, rules_for
from seabattle.language import _
from seabattle.model import MatchView, Mode, NewGame, PlayerAction
from seabattle.model.refusals import AlreadyPlaying, Outdated
from seabattle.sessions import lobby
from seabattle.sessions.session import Session, peek


async def start(request: Request, wanted: NewGame, *, or_resume: bool = False) -> None:
    """With `or_resume`, a game that is in the way is shown, with no question."""
    note = None
    if not wanted.private and (elsewhere := await game_channels_elsewhere(request)):
        wanted = wanted._replace(private=True)
        note = _(
            "Public games are played in {channels}, so this one is private.", channels=elsewhere
        )
    try:
        match_id = await lobby.start(request.context, request.member, request.place, wanted)
    except AlreadyPlaying as refusal:
        match_id = refusal.running.id
        if not or_resume:
            running = await peek(request.context, match_id, request.member, request.place)
            await request.reply.private(_ask_to_give_up(running.view, wanted))
            return
    async with request.enter(match_id) as session:
        if session.view.has_public_board and request.reply.is_on_private_message:
            await request.reply.panel(_("Your new game is below."))
        await send_board(request, session)
    if note:
        await request.reply.private(note)


async def give_up_and_start(request: Request, control: Control) -> None:
    wanted = _read_detail(control.detail)
    request.ignore_double_tap()
    async with clicked_game(request, control) as session:
        try:
            if not session.view.is_over:
                await session.resign(control.version)
        except Outdated:
            await request.reply.panel(_ask_to_give_up(session.view, wanted))
            return
        if session.view.is_private:
            await present(session.view).show_board(request, session, in_place=True)
    await start(request, wanted)
    async with request.enter(control.subject) as session:
        await request.app.boards.redraw(session)


def same_again(session: Session) -> NewGame:
    session.require_finished()
    session.require(PlayerAction.START_ALONE)
    return NewGame(
        session.view.mode, session.view.rules, session.view.level, session.view.is_private
    )


def _ask_to_give_up(running: MatchView, wanted: NewGame) -> Screen:
    yes = keypad.button(running, _("Yes, resign and start"), Action.RESTART, _detail(wanted))
    question = f"{present(running).in_the_way()} {_('Resign it and start a new one?')}"
    return confirmation(running, question, yes)


def _detail(game: NewGame) -> str:
    rules = game.rules
    parts = (rules.rule_set, game.level or "", int(rules.touching), int(rules.extra_shot))
    return ".".join(map(str, (*parts, game.mode, int(rules.salvo), int(game.private))))


def _read_detail(detail: str) -> NewGame:
    """The last three parts may be missing, from a public game against the computer."""
    try:
        rule_set, level, touching, extra_shot, *rest = detail.split(".")
        mode, salvo, private = [*rest, *("computer", "0", "0")[len(rest) :]]
        rules = rules_for(RuleSet(rule_set), touching == "1", extra_shot == "1", salvo == "1")
        return NewGame(Mode(mode), rules, Level(level) if level else None, private == "1")
    except ValueError:
        raise UnknownControl from None
