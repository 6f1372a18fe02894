"""`/seabattle play`: the one private screen from which a member can start or resume anything."""

from seabattle.features.events.event import Event
from seabattle.features.home import home
from seabattle.features.home.home import Home
from seabattle.language import _, marked
from seabattle.members import preferences
from seabattle.model import Pace, PlaceKind, Terms
from seabattle.play.overview import LIST_QUEUE

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.game_menus import game_menus
from ...screens.offers import button_for, buttons_for
from ...screens.screen import ROW_WIDTH, Button, Link, Picker, Row, Screen, in_rows
from ...screens.wording import link_to
from ...words.home import start_offers
from ...words.offers import Shortcut
from ...words.terms import lines
from ..computer.commands import change_game, remember_choice
from ..duel.challenges import challenge
from ..events.common import way_into
from ..play.lists import resume_button
from ..play.presenter import present

_MOST_WAITING = 3


@command("play", marked("Start here: play the computer, a friend or today's fleet"))
async def play_command(request: Request) -> None:
    await request.reply.private(await _screen(request))


@action("choose")
async def choose(request: Request, control: Control) -> None:
    """Handle the level and rules menus, on the home screen or on a setup panel."""
    if control.subject:
        await change_game(request, control)
        return
    usual = await preferences.usual_game(request.context, request.member.id)
    await remember_choice(request, control, *usual)
    await request.reply.panel(await _screen(request))


@action("challenge")
async def challenge_chosen(request: Request, control: Control) -> None:
    """Challenge the member who was picked in the menu, or from the button, anyone."""
    rival = None
    if control.detail and (rival := request.chosen_member) is None:
        return  # The menu was cleared.
    if rival is None:
        request.ignore_double_tap()
    rules, _level = await preferences.usual_game(request.context, request.member.id)
    await challenge(request, rival, Terms(rules, Pace.LIVE, rated=True))


async def _screen(request: Request) -> Screen:
    context, place = request.context, request.place
    async with LIST_QUEUE.slot(context, request.member.id):
        found = await home.look(context, request.member.id, place)
    waiting = found.waiting[:_MOST_WAITING]
    text = lines(
        _("### ⚓ Sea Battle"),
        *(f"🟢 `{n}.` {present(one.view).heading()}" for n, one in enumerate(waiting, 1)),
        None if waiting else _("Sink the enemy's fleet before yours goes down."),
    )
    resume = [resume_button(request, n, one) for n, one in enumerate(waiting, 1)]
    if found.open_games > len(waiting):
        resume.append(button_for(Shortcut.GAMES.offer()))
    friend = Picker(_("Challenge a friend"), Control("challenge", detail="one"), "user", ())
    rows: list[Row] = [
        *in_rows([*resume, *_events(found)][:ROW_WIDTH]),
        buttons_for(start_offers(place)),
        *([[friend]] if place.kind is not PlaceKind.BOT_DM else []),
        *game_menus(0, found.rules, found.level),
    ]
    return Screen(text, rows)


def _events(found: Home) -> list[Button | Link]:
    """Return a button for one event or challenge of each kind that is open in this channel."""
    challenge = [
        Link(_("{name}'s open challenge", name=one.name_0), link_to(one.place, one.message_id))
        for one in found.challenges[-1:]
    ]
    earliest: dict[str, Event] = {}
    for event in found.events:
        earliest.setdefault(event.kind, event)
    return [*challenge, *map(way_into, earliest.values())]
