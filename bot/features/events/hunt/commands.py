"""`/seabattle hunt`, and the buttons that join a hunt or post another."""

from discord import app_commands

from seabattle.engine import RuleSet
from seabattle.features.events import lifecycle
from seabattle.features.events.hunt import hiding, hunts
from seabattle.features.events.hunt.hunts import FEWEST_MINUTES, MOST_MINUTES
from seabattle.language import _, marked

from ....interactions.actions import action
from ....interactions.commands import choices_of, command
from ....interactions.request import Request
from ....screens.controls import Control, UnknownControl
from ....screens.screen import Screen
from ....screens.wording import why_private
from ....words.terms import lines
from ...play.entering import send_board
from .post import HuntPoster


@command("hunt", marked("Post a fleet that anyone here may hunt once. Fewest shots wins"))
@app_commands.describe(
    rules=marked(
        "classic (default). grid: a quick 7×7. ten: ten ships. sonar: a puzzle, with counts"
    ),
    minutes=marked("How long it stays open: from 10 (default) to 10080, which is a week"),
    own_fleet=marked("Hide the ships yourself, for the others to hunt? Usually no"),
)
@app_commands.choices(rules=choices_of(RuleSet))
async def hunt_command(
    request: Request,
    rules: str = RuleSet.CLASSIC.value,
    minutes: app_commands.Range[int, FEWEST_MINUTES, MOST_MINUTES] = FEWEST_MINUTES,
    own_fleet: bool = False,
) -> None:
    if not own_fleet:
        await _post_random_fleet(request, RuleSet(rules), minutes)
        return
    game_id = await hiding.begin(
        request.context, request.member, request.place, RuleSet(rules), minutes
    )
    async with request.enter(game_id) as session:
        await send_board(request, session)


@action("new-hunt")
async def hunt_again(request: Request, control: Control) -> None:
    """The New hunt button: a random fleet, with the rules and the length of an earlier hunt."""
    request.ignore_double_tap()
    earlier = await hunts.load(request.context, control.subject)
    await _post_random_fleet(request, earlier.rules.rule_set, earlier.minutes)


async def _post_random_fleet(request: Request, rule_set: RuleSet, minutes: int) -> None:
    hunt_id = await hunts.start(request.context, request.member, request.place, rule_set, minutes)
    way_out = _("Nobody else could see this, so it is called off. Try another channel.")
    await publish(request, hunt_id, way_out)


async def publish(request: Request, hunt_id: int, way_out: str) -> bool:
    """Answer with a new hunt's post. If Discord makes that private, the hunt is taken back."""
    handle = await (await HuntPoster.of(request, hunt_id)).answer(request)
    if handle.is_private:
        await hunts.take_back(request.context, hunt_id)
        await handle.edit(Screen(lines(why_private(), way_out)))
    return not handle.is_private


@action("join-hunt")
async def join(request: Request, control: Control) -> None:
    """Begin or resume a member's go. Where the bot cannot edit the post, this click does it."""
    context, place, clicked_id = request.context, request.place, request.reply.clicked_id
    hunt = await hunts.load(context, control.subject)
    if clicked_id is None or place != hunt.place:
        raise UnknownControl
    poster = HuntPoster(request.app, hunt.post_key)
    await poster.note_click(request)
    is_overdue = not hunt.is_open or context.now() >= hunt.ends_at
    if is_overdue:
        await lifecycle.keep_time(context, hunt)
    can_edit_later = place.has_bot and request.interaction.app_permissions.view_channel
    if (is_overdue or not can_edit_later) and not request.reply.is_on_private_message:
        await poster.update_clicked(request)
    async with request.enter(await hunts.join(context, hunt.id, request.member)) as session:
        await send_board(request, session)
