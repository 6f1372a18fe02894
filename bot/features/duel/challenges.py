"""Making and answering challenges, and offering a rematch."""

import discord
from discord import app_commands

from bot.delivery import permissions
from bot.features.admin.access import obstacle
from bot.features.game.entering import require_live_board, send_board, update_board
from bot.features.game.options import RULES_HELP
from bot.features.setup.placing import show_panel
from bot.interactions.commands import Interaction, Someone, choices_of, command, dispatcher_of
from bot.interactions.request import Request, member_of
from bot.screens.controls import Action, Control, UnknownControl
from seabattle.engine import CLASSIC, RuleSet, rules_for
from seabattle.language import _, marked, phrase
from seabattle.model import Ending, Pace, Phase, Terms
from seabattle.model.refusals import NextStep, NotNow
from seabattle.sessions import challenges
from seabattle.sessions.session import Session

MENU_NAME = marked("Challenge to Sea Battle")


@command("challenge", marked("Challenge a member, or anyone, to a duel"))
@app_commands.describe(
    **RULES_HELP,
    opponent=marked("Leave this out to let anyone accept"),
    pace=marked("live: 2 minutes a turn (default). daily: 24 hours a turn"),
    rated=marked("Does it move ratings? Usually yes"),
)
@app_commands.choices(rules=choices_of(RuleSet), pace=choices_of(Pace))
async def challenge_command(
    request: Request,
    opponent: Someone | None = None,
    rules: str = RuleSet.CLASSIC.value,
    touching: bool | None = None,
    extra_shot: bool | None = None,
    pace: str = Pace.LIVE.value,
    rated: bool = True,
) -> None:
    terms = Terms(rules_for(RuleSet(rules), touching, extra_shot), Pace(pace), rated)
    await _challenge(request, opponent, terms)


async def challenge_from_menu(interaction: Interaction, member: Someone) -> None:
    terms = Terms(CLASSIC, Pace.LIVE, rated=True)
    await dispatcher_of(interaction).serve(
        interaction, "challenge", lambda request: _challenge(request, member, terms)
    )


async def answer(request: Request, control: Control) -> None:
    """Accept, Decline or Withdraw."""
    async with request.enter(control.subject, to_answer=True) as session:
        view = session.public_view
        if view.is_private:
            raise UnknownControl
        await require_live_board(request, session)
        if view.phase is not Phase.OFFERED and request.member.id in view.players:
            pass  # A second tap, or a board that is behind: showing it is the whole answer.
        elif control.action is Action.ACCEPT:
            await session.accept()
        else:
            is_withdrawal = control.action is Action.WITHDRAW
            await session.call_off(Ending.WITHDRAWN if is_withdrawal else Ending.DECLINED)
        await update_board(request, session)
        await _offer_setup(request, session)


async def offer_rematch(request: Request, finished: Session) -> None:
    await require_live_board(request, finished)
    new_id = await finished.ask_rematch()
    await update_board(request, finished)
    if new_id:
        async with request.enter(new_id) as session:
            await send_board(request, session)
            await _offer_setup(request, session)


async def _challenge(request: Request, opponent: Someone | None, terms: Terms) -> None:
    if request.place.server_id is None:
        raise NotNow(phrase("Duels are played in a server."), next_step=NextStep.PASS_AND_PLAY)
    if opponent and opponent.bot:
        raise NotNow(phrase("Bots can't take challenges."), next_step=NextStep.NEW_GAME)
    if opponent and not isinstance(opponent, discord.Member):
        raise NotNow(phrase("They aren't in this server. Challenge one of its members."))
    rival = member_of(opponent) if opponent else None
    match_id = await challenges.send(request.context, request.member, rival, request.place, terms)
    async with request.enter(match_id) as session:
        await send_board(request, session)
    in_thread = isinstance(request.interaction.channel, discord.Thread)
    if problem := await obstacle(request, request.place.channel_id):
        await request.reply.private(problem)
    elif lacking := permissions.blocking(request.interaction.app_permissions, in_thread):
        await request.reply.private(
            _(
                "⚠️ I lack **{permission}** here, so this duel gets no pings or reminders. "
                "Watch its deadlines, or play in another channel.",
                permission=lacking[0].name,
            )
        )


async def _offer_setup(request: Request, session: Session) -> None:
    """Whoever set the duel going gets their panel at once. The other has to tap for theirs."""
    if session.view.is_placing(session.side):
        await show_panel(request, session)
