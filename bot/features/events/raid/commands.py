"""`/seabattle raid`, and taking a shot in one."""

from discord import app_commands

from seabattle.community import posting, preferences
from seabattle.community.events import raids, records
from seabattle.engine import Rules, RuleSet, Square, parse_square, rules_for
from seabattle.language import _, marked
from seabattle.model.events import Event, EventKind
from seabattle.model.refusals import NotNow

from ....interactions.actions import action
from ....interactions.commands import choices_of, command
from ....interactions.request import Request
from ....screens.controls import Control
from ....screens.wording import link_to
from ....words.typed import read_square
from ...play.starting import RULES_HELP
from ..common import clicked_event
from ..planning import require_posting
from . import screens
from .screens import RaidPoster, RaidPresenter


@command("raid", marked("The whole channel fights the computer, wave after wave"))
@app_commands.describe(rules=RULES_HELP["rules"])
@app_commands.choices(rules=choices_of(RuleSet))
async def raid_command(request: Request, rules: str = RuleSet.CLASSIC.value) -> None:
    await _begin(request, rules_for(RuleSet(rules)))


@action("raid-again")
async def begin_another(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    await _begin(request, (await clicked_event(request, control, EventKind.RAID)).rules)


@action("raid-panel")
async def open_panel(request: Request, control: Control) -> None:
    await _show_panel(request, await _boarded(request, control))


@action("raid-column")
async def choose_column(request: Request, control: Control) -> None:
    event = await _boarded(request, control)
    raid = await raids.look(request.context, event.id)
    if (
        raid.is_over
        or raid.event.waves != control.version
        or not request.reply.is_on_private_message
    ):
        await _show_panel(request, event)
        return
    column = parse_square(f"{control.detail}1", event.rules.size).column
    await request.reply.update_buttons(screens.keys(raid).squares(column))


@action("raid-fire")
async def fire(request: Request, control: Control) -> None:
    event = await _boarded(request, control)
    request.ignore_double_tap()
    await _fire(request, event, parse_square(control.detail, event.rules.size), control.version)


async def fire_as_typed(request: Request, raid_id: int, text: str) -> None:
    event = await records.load(request.context, raid_id)
    await _fire(request, event, read_square(text, event.rules), None)


@action("raid-status")
async def status(request: Request, control: Control) -> None:
    await read_out(request, (await clicked_event(request, control, EventKind.RAID)).id)


async def read_out(request: Request, raid_id: int) -> None:
    raid = await raids.look(request.context, raid_id)
    await request.reply.private(RaidPresenter(raid.wave).status())


async def _begin(request: Request, rules: Rules) -> None:
    await require_posting(request)
    event, is_new = await raids.begin(request.context, request.place, rules)
    await raids.board(request.context, event, request.member.id)
    poster = RaidPoster(request.app, event.post_key())
    if is_new:
        await poster.answer_or_promise(request)
        return
    await posting.request_edit(request.context, poster.key)  # In case it has been deleted.
    link = link_to(event.place, await poster.message_id())
    await _show_panel(request, event, _("[This raid]({link}) is on here already.", link=link))


async def _boarded(request: Request, control: Control) -> Event:
    event = await clicked_event(request, control, EventKind.RAID)
    if event.is_open:
        await raids.board(request.context, event, request.member.id)
    return event


async def _fire(request: Request, event: Event, at: Square, waves: int | None) -> None:
    """Fire, and show the member's panel. If the shot is refused, the panel says why."""
    note = None
    try:
        await raids.fire(request.context, event.id, request.member, at, waves)
    except NotNow as refusal:
        request.app.recent_taps.pop(request.tap, None)
        note = f"⚠️ {refusal.translated()}"
    await _show_panel(request, event, note)


async def _show_panel(request: Request, event: Event, note: str | None = None) -> None:
    context = request.context
    raid = await raids.look(context, event.id)
    text_mode = (await preferences.of(context, request.member.id)).text_mode
    await request.reply.panel(await context.turn_workers.run(screens.panel, raid, text_mode, note))
