"""`/seabattle arena`, and what its buttons do."""

from functools import partial
from itertools import product

from discord import ButtonStyle, app_commands

from seabattle.engine import BATTLE_RULE_SETS, Rules, RuleSet, rules_for
from seabattle.features.events import joining
from seabattle.features.events.arena import ARENA, arenas
from seabattle.features.events.arena.rules import FEWEST_MINUTES, MOST_MINUTES, USUAL_MINUTES
from seabattle.features.events.event import Event
from seabattle.language import _, marked
from seabattle.play import watching
from seabattle.play.overview import LIST_QUEUE
from seabattle.times.typed_starts import UnclearStart

from ....interactions.actions import action
from ....interactions.commands import choices_of, command, suggesting
from ....interactions.request import Request
from ....screens.controls import Control, UnknownControl
from ....screens.screen import Button, Screen
from ....words.events.arena import call_off_question
from ...play.starting import RULES_HELP
from ..common import clicked_event
from ..planning import ask_which_start, require_posting, suggest_starts
from . import screens
from .screens import ArenaPoster

_TERMS = list(product(BATTLE_RULE_SETS, range(MOST_MINUTES + 1), (False, True)))
"""A button names an arena's terms by their place in this list, so only add to its end."""


@command("arena", marked("Quick duels for points, for 2 to 200 members. Nobody is knocked out"))
@app_commands.describe(
    rules=RULES_HELP["rules"],
    salvo=RULES_HELP["salvo"],
    minutes=marked("How long it runs, from 15 to 120. Usually 30"),
    starts=marked("Such as 20:30, tomorrow 19:00 or in 30 minutes. Default: at once"),
)
@app_commands.choices(rules=choices_of(BATTLE_RULE_SETS))
@app_commands.autocomplete(starts=suggesting(suggest_starts))
async def arena_command(
    request: Request,
    rules: str = RuleSet.CLASSIC.value,
    salvo: bool = False,
    minutes: app_commands.Range[int, FEWEST_MINUTES, MOST_MINUTES] = USUAL_MINUTES,
    starts: str | None = None,
) -> None:
    await _open(request, rules_for(RuleSet(rules), salvo=salvo), minutes, starts)


@action("arena-at")
async def open_at(request: Request, control: Control) -> None:
    """Open the arena whose start the organiser has just been asked about."""
    request.require_owner(control)
    request.ignore_double_tap()
    if control.version >= len(_TERMS):
        raise UnknownControl
    rule_set, minutes, salvo = _TERMS[control.version]
    await _open(request, rules_for(rule_set, salvo=salvo), minutes, control.detail)


@action("arena-again")
async def open_another(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    last = await clicked_event(request, control, ARENA)
    await _open(request, last.rules, last.minutes, starts=None)


@action("arena-join")
async def join(request: Request, control: Control) -> None:
    """Join, and answer with the panel on which the member's games will appear."""
    event, member = await clicked_event(request, control, ARENA), request.member
    await joining.join(request.context, event.id, member)
    if match_id := await watching.game_in(request.context, event.id, member.id):
        async with request.enter(match_id) as session:
            await request.app.panels.open(request.reply, session)
        return
    await _show_own_screen(request, event)


@action("arena-pause")
async def pause(request: Request, control: Control) -> None:
    event, member = await clicked_event(request, control, ARENA), request.member
    await joining.leave(request.context, event.id, member.id)
    if await watching.game_in(request.context, event.id, member.id):
        await request.reply.private(_("You will be paused once your game is over."))
    else:
        await _show_own_screen(request, event)


@action("arena-table")
async def show_table(request: Request, control: Control) -> None:
    context, user_id = request.context, request.member.id
    event = await clicked_event(request, control, ARENA)
    async with LIST_QUEUE.slot(context, user_id):
        arena = await arenas.look(context, event.id)
    may_call_off = request.is_manager or await arenas.may_call_off(context, arena, user_id)
    screen = screens.table_screen(arena, user_id, control.version, may_call_off=may_call_off)
    # The button may be on a panel that is waiting for its player's next game.
    await (request.reply.panel if control.detail == "page" else request.reply.private)(screen)


@action("arena-call-off")
async def call_off(request: Request, control: Control) -> None:
    """Ask first, and call the arena off at the second tap."""
    event = await clicked_event(request, control, ARENA)
    if control.version:
        user_id = request.member.id
        await joining.call_off(request.context, event.id, user_id, is_manager=request.is_manager)
        await request.reply.panel(_("This arena has been called off."))
    else:
        yes = Button(_("Yes, call it off"), control._replace(version=1), ButtonStyle.danger)
        no = Button(_("Carry on"), Control("call-off-no"))
        await request.reply.panel(Screen(call_off_question(), [[yes, no]]))


async def _open(request: Request, rules: Rules, minutes: int, starts: str | None) -> None:
    await require_posting(request)
    who = request.context, request.member, request.place
    try:
        event = await arenas.create(*who, rules, minutes, starts)
    except UnclearStart as doubt:
        terms = _TERMS.index((rules.rule_set, minutes, rules.salvo))
        control = Control("arena-at", request.member.id, terms)
        await ask_which_start(request, doubt.readings, control)
        return
    if request.reply.is_on_private_message:
        await request.reply.panel(_("It will be posted here in a moment."))
    await ArenaPoster(request.app, event.post_key).answer_or_promise(request)


async def _show_own_screen(request: Request, event: Event) -> None:
    draw = partial(screens.own_screen, request.context, event.id, request.member.id)
    handle = await request.reply.panel(await draw())
    request.app.panels.await_game(event.id, request.member, request.place, handle, draw)
