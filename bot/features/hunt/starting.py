"""`/seabattle hunt`: posting a random fleet at once, or a member's own once they have placed it."""

from contextlib import suppress

from discord import app_commands

from bot.delivery.failures import Undelivered
from bot.features.game.channels import game_channels_elsewhere
from bot.features.game.entering import send_board
from bot.features.hunt import posting
from bot.features.hunt.presenter import hidden_panel
from bot.interactions.commands import choices_of, command
from bot.interactions.request import Request
from bot.screens.controls import Control
from bot.screens.screen import Screen, lines
from bot.screens.wording import why_private
from seabattle.engine import RuleSet
from seabattle.language import _, marked, phrase
from seabattle.model import PlaceKind
from seabattle.model.hunts import FEWEST_MINUTES, MOST_MINUTES
from seabattle.model.refusals import NoGame, NotNow, Outdated
from seabattle.sessions import hiding, hunts
from seabattle.sessions.session import Session


@command("hunt", marked("Post a fleet that anyone here may hunt once. Fewest shots wins"))
@app_commands.describe(
    rules=marked("classic: 10×10 (default). grid: a quick 7×7"),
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
    await _prepare(request, own_fleet=True)
    game_id = await hiding.begin(
        request.context, request.member, request.place, RuleSet(rules), minutes
    )
    async with request.enter(game_id) as session:
        await send_board(request, session)


async def hunt_again(request: Request, control: Control) -> None:
    """The New hunt button: a random fleet, with the rules and the length of an earlier hunt."""
    request.ignore_double_tap()
    earlier = await hunts.load(request.context, control.subject)
    await _post_random_fleet(request, earlier.rules.rule_set, earlier.minutes)


async def _post_random_fleet(request: Request, rule_set: RuleSet, minutes: int) -> None:
    await _prepare(request, own_fleet=False)
    hunt_id = await hunts.start(request.context, request.member, request.place, rule_set, minutes)
    way_out = _("Nobody else could see this, so it is called off. Try another channel.")
    await posting.publish(request, hunt_id, Screen(lines(why_private(), way_out)))


async def post_own_fleet(request: Request, session: Session) -> None:
    """In the channel where the fleet is confirmed, which need not be where it was begun."""
    context = request.context
    hunt_id = await hiding.hunt_for(context, request.member.id, session.id)
    if hunt_id is None:
        raise Outdated
    if await _was_posted_before_a_crash(request, hunt_id):
        await request.reply.panel(hidden_panel(session.view))
        return
    await _prepare(request, own_fleet=True)
    await hiding.open_hunt(context, hunt_id, request.member, request.place)
    way_out = _(
        "So the hunt has not begun, and your fleet is kept. "
        "To post it in another channel, open it there with `/seabattle games`."
    )
    is_posted = await posting.publish(request, hunt_id, Screen(lines(why_private(), way_out)))
    # The post was this click's answer, so the panel is reached by the click before it.
    if is_posted and (panel := request.app.boards.handles.take(request.reply.clicked_id)):
        with suppress(Undelivered):
            await panel.edit(hidden_panel(session.view))


async def _was_posted_before_a_crash(request: Request, hunt_id: int) -> bool:
    try:
        earlier_try = await hunts.load(request.context, hunt_id)
    except NoGame:
        return False
    return await posting.find_unrecorded(request.app, earlier_try)


async def _prepare(request: Request, *, own_fleet: bool) -> None:
    """Refuse a place that will not do, and make room if one of the member's posts was deleted."""
    if own_fleet and request.place.kind is PlaceKind.BOT_DM:
        raise NotNow(phrase("Nobody here could hunt your fleet. Hide it in a server or a chat."))
    if elsewhere := await game_channels_elsewhere(request):
        raise NotNow(
            phrase("In this server, hunts are posted in {channels}. Go there.", channels=elsewhere)
        )
    for hunt_id in await hunts.filling_the_limit(request.context, request.member.id, request.place):
        with suppress(Undelivered):
            await posting.refresh(request.app, hunt_id)
