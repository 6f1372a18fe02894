"""Making and answering challenges, and offering a rematch."""

import discord
from discord import app_commands

from seabattle.engine import BATTLE_RULE_SETS, CLASSIC, RuleSet, rules_for
from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.duel import challenges, opponents
from seabattle.language import _, marked
from seabattle.model import Ending, MatchView, Member, NewGame, Pace, Phase, PlayerAction, Terms
from seabattle.play.session import Session
from seabattle.servers import server_choices

from ...delivery import permissions
from ...interactions.access import why_cannot_post
from ...interactions.actions import action
from ...interactions.app import App
from ...interactions.commands import Interaction, Someone, choices_of, command, dispatcher_of
from ...interactions.request import Request, member_of
from ...screens.controls import Control, UnknownControl
from ..play.entering import is_on_panel, require_live_board, send_board, show_change, update_board
from ..play.placing import show_panel
from ..play.starting import RULES_HELP, start
from .threads import move_to_own_thread

MENU_NAME = "Challenge to Sea Battle"


@command("challenge", marked("Challenge a member, or anyone, to a duel"))
@app_commands.describe(
    **RULES_HELP,
    opponent=marked("Leave this out to let anyone accept"),
    pace=marked("live: 2 minutes a turn (default). daily: 24 hours a turn"),
    rated=marked("Does it move ratings? Usually yes, in a server that has the bot"),
)
@app_commands.choices(rules=choices_of(BATTLE_RULE_SETS), pace=choices_of(Pace))
async def challenge_command(
    request: Request,
    opponent: Someone | None = None,
    rules: str = RuleSet.CLASSIC.value,
    touching: bool | None = None,
    extra_shot: bool | None = None,
    pace: str = Pace.LIVE.value,
    rated: bool = True,
    salvo: bool = False,
) -> None:
    terms = Terms(rules_for(RuleSet(rules), touching, extra_shot, salvo), Pace(pace), rated)
    await challenge(request, opponent, terms)


async def challenge_from_menu(interaction: Interaction, member: Someone) -> None:
    terms = Terms(CLASSIC, Pace.LIVE, rated=True)
    await dispatcher_of(interaction).serve(
        interaction,
        "challenge",
        lambda request: challenge(request, member, terms),
    )


@action("accept", "decline", "withdraw")
async def answer(request: Request, control: Control) -> None:
    """Handle a challenge's Accept, Decline and Withdraw buttons."""
    async with request.enter(control.subject, to_answer=True) as session:
        view = session.public_view
        if view.is_private:
            raise UnknownControl
        await require_live_board(request, session)
        if view.phase is not Phase.OFFERED and request.member.id in view.players:
            pass  # A second tap, or a board that is behind: showing it is the whole answer.
        elif control.action == "accept":
            if view.phase is not Phase.OFFERED and not view.place.has_bot:
                # Where the bot cannot post, only a click can bring the board up to date.
                await request.app.boards.update(request.reply, session)
            await challenges.accept(request.context, session)
            await update_board(request, session)
            await _begin(request, session)
            return
        else:
            is_withdrawal = control.action == "withdraw"
            ending = Ending.WITHDRAWN if is_withdrawal else Ending.DECLINED
            await challenges.call_off(request.context, session, ending)
        await update_board(request, session)
        await _offer_setup(request, session)


async def offer_rematch(request: Request, finished: Session) -> None:
    if not (on_panel := is_on_panel(request, finished.view)):
        await require_live_board(request, finished)
    new_id = await challenges.ask_rematch(request.context, finished)
    await show_change(request, finished)
    if new_id:
        async with request.enter(new_id) as session:
            await send_board(request, session)
            if not on_panel:
                await _begin(request, session)
            elif not await move_to_own_thread(request.app, session):
                await request.app.panels.open(request.reply, session)


@action("try-again")
async def try_again(request: Request, control: Control) -> None:
    """Make a lapsed challenge again, on the same terms."""
    request.ignore_double_tap()
    async with request.enter(control.subject, to_answer=True) as session:
        view, (rival, terms) = session.public_view, challenges.made_again(session)
    await _send(request, rival, terms)
    if view.message_id and request.member.id in view.players:
        await request.app.channels.delete(view.place, view.message_id)


@action("computer-instead")
async def play_computer_instead(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    async with request.enter(control.subject, to_answer=True) as session:
        session.require(PlayerAction.ANSWER_CHALLENGE)
        rules = session.public_view.rules
    await start(request, NewGame(COMPUTER_MODE, rules, rules.default_level))


async def challenge(request: Request, opponent: Someone | None, terms: Terms) -> None:
    """Challenge a member, or with None, anyone."""
    if opponent:
        is_here = isinstance(opponent, discord.Member) or not request.interaction.guild_id
        opponents.require_challengeable(is_bot=opponent.bot, is_in_server=is_here)
    await _send(request, member_of(opponent) if opponent else None, terms)


async def _send(request: Request, rival: Member | None, terms: Terms) -> None:
    match_id = await challenges.send(request.context, request.member, rival, request.place, terms)
    async with request.enter(match_id) as session:
        is_waiting = session.view.phase is Phase.OFFERED
        role_id = await role_to_ping(request.app, session.public_view)
        await request.app.boards.post(request.reply, session, role_id)
        await (_offer_setup if is_waiting else _begin)(request, session)
    if not request.place.is_user_installed:
        await _warn_of_missing_pings(request)


async def role_to_ping(app: App, view: MatchView) -> int | None:
    """The role that a game's first board calls, if it is a challenge to anyone."""
    if view.phase is not Phase.OFFERED or view.seats[1].user_id or not view.place.server_id:
        return None
    server_id = view.place.server_id
    role_id = (await server_choices.of(app.context, server_id)).challenge_role_id
    if not role_id or app.channels.is_role_deleted(server_id, role_id):
        return None
    return role_id if await server_choices.claim_role_ping(app.context, server_id) else None


async def _begin(request: Request, session: Session) -> None:
    if not await move_to_own_thread(request.app, session):
        await _offer_setup(request, session)


async def _warn_of_missing_pings(request: Request) -> None:
    if problem := await why_cannot_post(request, request.place.channel_id):
        await request.reply.private(problem)
    elif lacking := permissions.blocking(
        request.interaction.app_permissions, request.interaction.channel
    ):
        await request.reply.private(
            _(
                "⚠️ I lack **{permission}** here, so this duel gets no pings or reminders. "
                "Watch its deadlines, or play in another channel.",
                permission=lacking[0].name,
            )
        )


async def _offer_setup(request: Request, session: Session) -> None:
    """Show their panel to whoever set the duel going, if they need it now."""
    if session.view.is_placing(session.side):
        await show_panel(request, session)
    elif session.view.is_ahead:
        await request.app.panels.open(request.reply, session)
