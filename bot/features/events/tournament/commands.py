"""`/seabattle tournament`, and the buttons that change one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import product

from discord import ButtonStyle, app_commands

from seabattle.engine import BATTLE_RULE_SETS, Rules, RuleSet, rules_for
from seabattle.features.events import joining, opening
from seabattle.features.events.event import Stage
from seabattle.features.events.tournament import sign_up, tournaments
from seabattle.features.events.tournament.tournament import Tournament
from seabattle.language import _, marked
from seabattle.members import preferences
from seabattle.model import Pace
from seabattle.times.typed_starts import UnclearStart

from ....interactions.actions import action
from ....interactions.commands import choices_of, command, suggesting
from ....interactions.request import Request
from ....screens.controls import Control, UnknownControl
from ....screens.screen import Button, Screen
from ....screens.wording import link_to
from ....words.events.tournament import call_off_question, withdraw_question
from ....words.terms import dotted, lines
from ...play.starting import RULES_HELP
from ..planning import ask_which_start, require_posting, suggest_starts
from . import wording
from .post import TournamentPoster

_CONFIRMED = "yes"
_TERMS = list(product(BATTLE_RULE_SETS, Pace, (False, True)))
"""A button names a tournament's terms by their place in this list, so only add to its end."""


@command("tournament", marked("Open a knockout tournament for 3 to 64 members"))
@app_commands.describe(
    rules=RULES_HELP["rules"],
    salvo=RULES_HELP["salvo"],
    pace=marked("live: 2 minutes a turn (default). daily: 24 hours a turn"),
    starts=marked("Such as 20:30, tomorrow 19:00 or in 30 minutes. Default: when you tap Start"),
)
@app_commands.choices(rules=choices_of(BATTLE_RULE_SETS), pace=choices_of(Pace))
@app_commands.autocomplete(starts=suggesting(suggest_starts))
async def tournament_command(
    request: Request,
    rules: str = RuleSet.CLASSIC.value,
    salvo: bool = False,
    pace: str = Pace.LIVE.value,
    starts: str | None = None,
) -> None:
    await _open(request, rules_for(RuleSet(rules), salvo=salvo), Pace(pace), starts)


@action("tournament-at")
async def open_at(request: Request, control: Control) -> None:
    """Open the tournament whose start the organiser has just been asked about."""
    request.require_owner(control)
    request.ignore_double_tap()
    try:
        rule_set, pace, salvo = _TERMS[control.version]
    except IndexError:
        raise UnknownControl from None
    await _open(request, rules_for(rule_set, salvo=salvo), pace, control.detail)


@action("tournament-again")
async def open_another(request: Request, control: Control) -> None:
    """Open a new tournament with the same rules and pace. Whoever taps is its organiser."""
    request.ignore_double_tap()
    last = await clicked_tournament(request, control)
    await _open(request, last.rules, last.pace, starts=None)


async def _open(request: Request, rules: Rules, pace: Pace, starts: str | None) -> None:
    await require_posting(request)
    context = request.context
    try:
        new, is_new = await sign_up.create(
            context, request.member, request.place, rules, pace, starts, unanswered=True
        )
    except opening.TooMany as refusal:
        request.footnote = dotted(*sorted({f"<#{one.channel_id}>" for one in refusal.places}))
        raise
    except UnclearStart as doubt:
        terms = _TERMS.index((rules.rule_set, pace, rules.salvo))
        control = Control("tournament-at", request.member.id, terms)
        await ask_which_start(request, doubt.readings, control)
        return
    poster = TournamentPoster(request.app, new.post_key)
    if not is_new and (message_id := await poster.message_id()):
        link = link_to(new.place, message_id)
        await request.reply.panel(_("Your tournament is [already posted]({link}).", link=link))
    else:
        if request.reply.is_on_private_message:
            await request.reply.panel(_("It will be posted here in a moment."))
        await poster.answer_or_promise(request)
    await sign_up.note_answered(context, new)


@action("tournament-join")
async def join(request: Request, control: Control) -> None:
    async with _changing_post(request, control):
        await joining.join(request.context, control.subject, request.member)
    if not (await preferences.of(request.context, request.member.id)).pings:
        await request.reply.private(
            _(
                "You have joined, but your pings are off, so you could miss your game and lose "
                "it. Watch the channel, or turn them on in `/seabattle settings`."
            )
        )


@action("tournament-leave")
async def leave(request: Request, control: Control) -> None:
    """Leave the sign-up, or once it has started, withdraw after a question."""
    context, user_id = request.context, request.member.id
    tournament = await clicked_tournament(request, control)
    if control.detail == _CONFIRMED:
        await sign_up.withdraw(context, tournament.id, user_id)
        await request.reply.panel(_("You have withdrawn from this tournament."))
    elif tournament.stage is Stage.RUNNING:
        sign_up.require_entrant(tournament, user_id)
        question = withdraw_question()
        yes = Button(_("Yes, withdraw"), control._replace(detail=_CONFIRMED), ButtonStyle.danger)
        await request.reply.private(Screen(lines(wording.heading(tournament), question), [[yes]]))
    else:
        async with _changing_post(request, control):
            await sign_up.leave(context, control.subject, user_id)


@action("tournament-remove")
async def remove(request: Request, control: Control) -> None:
    """Take the entrant who was picked in a menu off the sign-up."""
    tournament = await clicked_tournament(request, control)
    entrant_id = request.chosen_id or 0
    await sign_up.remove(
        request.context,
        tournament.id,
        request.member.id,
        entrant_id,
        is_manager=request.is_manager,
    )
    await request.reply.panel(_("{member} is off the sign-up.", member=f"<@{entrant_id}>"))


@action("tournament-start")
async def start(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    await require_posting(request)
    async with _changing_post(request, control):
        await sign_up.start(
            request.context, control.subject, request.member.id, is_manager=request.is_manager
        )


@action("call-off")
async def ask_to_call_off(request: Request, control: Control) -> None:
    tournament = await clicked_tournament(request, control)
    sign_up.require_in_charge(tournament, request.member.id, is_manager=request.is_manager)
    sign_up.require_open(tournament)
    question = call_off_question(tournament, request.member.id)
    yes = Button(_("Yes, call it off"), Control("call-off-yes", tournament.id), ButtonStyle.danger)
    no = Button(_("Carry on"), Control("call-off-no", tournament.id))
    await request.reply.private(Screen(lines(wording.heading(tournament), question), [[yes, no]]))


@action("call-off-yes")
async def call_off(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    tournament = await clicked_tournament(request, control)
    await joining.call_off(
        request.context, tournament.id, request.member.id, is_manager=request.is_manager
    )
    await request.reply.panel(wording.ending(await clicked_tournament(request, control)) or "")


@action("call-off-no")
async def carry_on(request: Request, control: Control) -> None:
    await request.reply.panel(_("Nothing was called off."))


async def clicked_tournament(request: Request, control: Control) -> Tournament:
    tournament = await tournaments.load(request.context, control.subject)
    if tournament.place.guild_id != request.place.guild_id:
        raise UnknownControl
    return tournament


@asynccontextmanager
async def _changing_post(request: Request, control: Control) -> AsyncIterator[None]:
    """Answer, once the block has run, by bringing the clicked post up to date."""
    poster = TournamentPoster(request.app, (await clicked_tournament(request, control)).post_key)
    await poster.note_click(request)
    yield
    await poster.update_clicked(request)
