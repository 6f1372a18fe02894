"""`/seabattle raid`, and taking a shot in one."""

from discord import app_commands

from seabattle.engine import BATTLE_RULE_SETS, Rules, RuleSet, parse_square, rules_for
from seabattle.features.events.event import Event
from seabattle.features.events.raid import RAID, raids
from seabattle.language import _, current_language, lettered, marked
from seabattle.posts import posting

from ....interactions.actions import action
from ....interactions.commands import choices_of, command
from ....interactions.request import Request
from ....screens.controls import Control
from ....screens.wording import link_to
from ...play.starting import RULES_HELP
from ..common import clicked_event
from ..planning import require_posting
from . import screens
from .screens import RaidPoster, RaidPresenter


@command("raid", marked("The whole channel fights the computer, wave after wave"))
@app_commands.describe(rules=RULES_HELP["rules"])
@app_commands.choices(rules=choices_of(BATTLE_RULE_SETS))
async def raid_command(request: Request, rules: str = RuleSet.CLASSIC.value) -> None:
    await _begin(request, rules_for(RuleSet(rules)))


@action("raid-again")
async def begin_another(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    await _begin(request, (await clicked_event(request, control, RAID)).rules)


@action("raid-panel")
async def open_panel(request: Request, control: Control) -> None:
    await screens.show_panel(request, (await _clicked_raid(request, control)).id)


@action("raid-column")
async def choose_column(request: Request, control: Control) -> None:
    event = await _clicked_raid(request, control)
    raid = await raids.look(request.context, event.id)
    if raid.is_over or raid.waves != control.version or not request.reply.is_on_private_message:
        await screens.show_panel(request, event.id)
        return
    column = parse_square(f"{control.detail}1", event.rules.size).column
    await request.reply.update_buttons(screens.keys(raid).squares(column))


@action("raid-fire")
async def fire(request: Request, control: Control) -> None:
    event = await _clicked_raid(request, control)
    request.ignore_double_tap()
    request.letters = await _letters_clicked(request)
    at = parse_square(control.detail, event.rules.size)
    shot = raids.fire(request.context, event.id, request.member, at, control.version, request.place)
    await screens.show_shot(request, event.id, shot)


@action("raid-status")
async def status(request: Request, control: Control) -> None:
    raid = await raids.look(request.context, (await clicked_event(request, control, RAID)).id)
    with lettered(await _letters_clicked(request)):
        text = RaidPresenter(raid.wave).status()
    await request.reply.private(text)


async def _begin(request: Request, rules: Rules) -> None:
    await require_posting(request)
    event, is_new = await raids.begin(request.context, request.member, request.place, rules)
    await raids.set_current_raid(request.context, event, request.member.id)
    poster = RaidPoster(request.app, event.post_key)
    if is_new:
        await poster.answer_or_promise(request)
        return
    await posting.request_edit(request.context, poster.key)  # In case it has been deleted.
    link = link_to(event.place, await poster.message_id())
    await screens.show_panel(
        request, event.id, _("[This raid]({link}) is on here already.", link=link)
    )


async def _clicked_raid(request: Request, control: Control) -> Event:
    event = await clicked_event(request, control, RAID)
    if event.is_open:
        await raids.set_current_raid(request.context, event, request.member.id)
    return event


async def _letters_clicked(request: Request) -> str:
    """The column letters of the clicked message: the raid's post, or the member's own panel."""
    if request.reply.is_on_private_message:
        return current_language().letters
    async with request.in_public():
        return current_language().letters
