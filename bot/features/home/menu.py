"""`/seabattle play`: the one private screen from which a member can start or resume anything."""

from seabattle.community import front_door, preferences
from seabattle.community.front_door import Door
from seabattle.language import _, marked
from seabattle.model import Pace, PlaceKind, Terms
from seabattle.model.events import EventKind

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
from ..events.arena.screens import join_button
from ..events.hunt.post import join_control
from ..events.raid.screens import take_a_shot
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
    async with context.queues.lists.turn(request.member.id):
        door = await front_door.look(context, request.member.id, place)
    waiting = door.waiting[:_MOST_WAITING]
    text = lines(
        _("### ⚓ Sea Battle"),
        *(f"🟢 `{n}.` {present(one.view).heading()}" for n, one in enumerate(waiting, 1)),
        None if waiting else _("Sink the enemy's fleet before yours goes down."),
    )
    resume = [resume_button(request, n, one) for n, one in enumerate(waiting, 1)]
    if door.open_games > len(waiting):
        resume.append(button_for(Shortcut.GAMES.offer()))
    friend = Picker(_("Challenge a friend"), Control("challenge", detail="one"), "user", ())
    rows: list[Row] = [
        *in_rows([*resume, *_events(door)][:ROW_WIDTH]),
        buttons_for(start_offers(place)),
        *([[friend]] if place.kind is not PlaceKind.BOT_DM else []),
        *game_menus(0, door.rules, door.level),
    ]
    return Screen(text, rows)


def _events(door: Door) -> list[Button | Link]:
    """Return a button for one event or challenge of each kind that is open in this channel."""
    found: list[Button | Link] = []
    for kind, event in {one.kind: one for one in reversed(door.events)}.items():
        is_raid = kind is EventKind.RAID
        button = take_a_shot(event.id) if is_raid else join_button(event.id)
        found.append(button._replace(label=_("Join the raid") if is_raid else _("Join the arena")))
    for one in door.challenges[-1:]:
        label = _("{name}'s open challenge", name=one.name_0)
        found.append(Link(label, link_to(one.place, one.message_id)))
    for hunt_id in door.hunts[-1:]:
        found.append(Button(_("Join the hunt"), join_control(hunt_id)))
    for tournament in door.tournaments[-1:]:
        found.append(Link(_("Tournament post"), link_to(tournament.place, tournament.message_id)))
    return found
