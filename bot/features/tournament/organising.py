"""`/seabattle tournament`, and the buttons that change one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord import ButtonStyle, app_commands

from seabattle.community import preferences
from seabattle.community.tournaments import records, sign_up
from seabattle.engine import Rules, RuleSet, rules_for
from seabattle.language import _, marked, phrase
from seabattle.model import Pace
from seabattle.model.refusals import NotNow
from seabattle.model.tournaments import Tournament

from ...delivery import permissions
from ...interactions.access import posting_obstacle
from ...interactions.commands import choices_of, command
from ...interactions.request import Answered, Request
from ...screens.controls import Action, Control, UnknownControl
from ...screens.screen import Button, Screen, lines
from ...screens.wording import dotted
from ..game.starting import RULES_HELP
from . import wording
from .post import TournamentPoster


@command("tournament", marked("Open a knockout tournament for 3 to 64 members"))
@app_commands.describe(
    rules=RULES_HELP["rules"],
    salvo=RULES_HELP["salvo"],
    pace=marked("live: 2 minutes a turn (default). daily: 24 hours a turn"),
    starts=marked("A time such as 20:30, or a delay such as 30m. Default: when you tap Start"),
)
@app_commands.choices(rules=choices_of(RuleSet), pace=choices_of(Pace))
async def tournament_command(
    request: Request,
    rules: str = RuleSet.CLASSIC.value,
    salvo: bool = False,
    pace: str = Pace.LIVE.value,
    starts: str | None = None,
) -> None:
    await _open(request, rules_for(RuleSet(rules), salvo=salvo), Pace(pace), starts)


async def open_another(request: Request, control: Control) -> None:
    """Open a new tournament with the same rules and pace. Whoever taps is its organiser."""
    request.ignore_double_tap()
    last = await clicked_tournament(request, control)
    await _open(request, last.rules, last.pace, starts=None)


async def _open(request: Request, rules: Rules, pace: Pace, starts: str | None) -> None:
    await _require_posting(request)
    context = request.context
    try:
        new = await sign_up.create(context, request.member, request.place, rules, pace, starts)
    except sign_up.TooMany as refusal:
        request.footnote = dotted(*sorted({f"<#{one.channel_id}>" for one in refusal.places}))
        raise
    handle = await TournamentPoster(request.app, new.post_key()).answer(request)
    if handle.is_private:
        await records.note(context, new.id, wake_at=context.now())
        await handle.edit(Screen(_("Your tournament will be posted here in a moment.")))


async def join(request: Request, control: Control) -> None:
    async with _changing_post(request, control):
        await sign_up.join(request.context, control.subject, request.member)
    if not (await preferences.of(request.context, request.member.id)).pings:
        await request.reply.private(
            _(
                "You have joined, but your pings are off, so you could miss your game and lose "
                "it. Watch the channel, or turn them on in `/seabattle settings`."
            )
        )


async def leave(request: Request, control: Control) -> None:
    async with _changing_post(request, control):
        await sign_up.leave(request.context, control.subject, request.member.id)


async def start(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    await _require_posting(request)
    async with _changing_post(request, control):
        await sign_up.start(
            request.context, control.subject, request.member.id, is_manager=_is_manager(request)
        )


async def ask_to_call_off(request: Request, control: Control) -> None:
    tournament = await clicked_tournament(request, control)
    sign_up.require_in_charge(tournament, request.member.id, is_manager=_is_manager(request))
    sign_up.require_open(tournament)
    question = _("**Call off this tournament?** Any games under way are voided.")
    yes = Button(
        _("Yes, call it off"), Control(Action.CALL_OFF_YES, tournament.id), ButtonStyle.danger
    )
    no = Button(_("Carry on"), Control(Action.CALL_OFF_NO, tournament.id))
    await request.reply.private(Screen(lines(wording.heading(tournament), question), [[yes, no]]))


async def call_off(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    tournament = await clicked_tournament(request, control)
    await sign_up.call_off(
        request.context, tournament.id, request.member.id, is_manager=_is_manager(request)
    )
    await request.reply.panel(_("This tournament has been called off."))


async def carry_on(request: Request, control: Control) -> None:
    await request.reply.panel(_("Nothing was called off."))


async def clicked_tournament(request: Request, control: Control) -> Tournament:
    tournament = await records.load(request.context, control.subject)
    if tournament.place.guild_id != request.place.guild_id:
        raise UnknownControl
    return tournament


@asynccontextmanager
async def _changing_post(request: Request, control: Control) -> AsyncIterator[None]:
    """Answer, once the block has run, by bringing the clicked post up to date."""
    poster = TournamentPoster(request.app, (await clicked_tournament(request, control)).post_key())
    await poster.note_click(request)
    yield
    await poster.update_clicked(request)


def _is_manager(request: Request) -> bool:
    return request.interaction.permissions.manage_guild


async def _require_posting(request: Request) -> None:
    """Refuse unless the bot can post here unprompted, as it must to start a tournament's games."""
    sign_up.require_server(request.place)
    if problem := await posting_obstacle(request, request.place.channel_id):
        await request.reply.private(problem)
        raise Answered
    in_thread = isinstance(request.interaction.channel, discord.Thread)
    if lacking := permissions.blocking(request.interaction.app_permissions, in_thread):
        raise NotNow(
            phrase(
                "I lack **{permission}** here, so I couldn't post a tournament's games. "
                "Ask an admin to grant it, or use another channel.",
                permission=lacking[0].name,
            )
        )
