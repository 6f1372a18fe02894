"""Play the computer and Play someone: the screens on which a game's terms are chosen."""

from seabattle.engine import RuleSet
from seabattle.features.private_duel import choices
from seabattle.language import _
from seabattle.members import preferences
from seabattle.model import Pace, PlaceKind, Terms

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.game_menus import game_menus, rules_menu, with_opponent
from ...screens.offers import buttons_for
from ...screens.screen import Link, Picker, Row, Screen
from ...screens.wording import link_to, small
from ...words.offers import Offer, Shortcut, Tone
from ...words.private_duel import someone_entries, someone_offer, someone_text
from ...words.terms import lines, rule_set_text, rules_text
from ..computer.commands import change_game, play_computer, remember_choice
from ..duel.challenges import challenge
from ..sonar.practice import start_practice
from .menu import look

_ON_SOMEONE = 1
"""The version in the id of the rules menu under Play someone."""
_MOST_CHALLENGES = 3


@action("computer")
async def choose_computer_game(request: Request, control: Control) -> None:
    """Go straight to a setup panel, which has the menus too. Without one, show them first."""
    rules, _level = await preferences.usual_game(request.context, request.member.id)
    if rules.has_setup:
        await play_computer(request, control)
    else:
        await request.reply.panel(await _computer_screen(request))


@action("play-someone")
async def show_someone(request: Request, control: Control) -> None:
    await request.reply.private(await someone_screen(request))


@action("choose")
async def choose(request: Request, control: Control) -> None:
    """Handle the level and rules menus, on either of these screens or on a setup panel."""
    if control.version != _ON_SOMEONE and request.chosen == RuleSet.SONAR:
        await start_practice(request)
        return
    if control.subject:
        await change_game(request, control)
        return
    usual = await preferences.usual_game(request.context, request.member.id)
    await remember_choice(request, control, *usual)
    draw = someone_screen if control.version == _ON_SOMEONE else _computer_screen
    await request.reply.panel(await draw(request))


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


async def _computer_screen(request: Request) -> Screen:
    context, user_id = request.context, request.member.id
    rules, level = await preferences.usual_game(context, user_id)
    label = Shortcut.PLAY.label if rules.has_setup else _("Start battle")
    text = lines(
        f"### {Shortcut.COMPUTER.label}", f"**{rules_text(rules)}**", rule_set_text(rules.rule_set)
    )
    start = buttons_for([Offer("play-computer", label, tone=Tone.MAIN)])
    screen = Screen(text, [start, *game_menus(0, rules, level)])
    text_mode = (await preferences.of(context, user_id)).text_mode
    return await context.turn_workers.run(with_opponent, screen, level, text_mode)


async def someone_screen(request: Request) -> Screen:
    home = await look(request)
    found = await choices.look(request.context, request.member.id, request.place)
    entries = someone_entries(found)
    text = lines(
        f"### {someone_offer().label}",
        someone_text(found),
        *(small(f"**{one.offer.label}**: {one.about}") for one in entries),
    )
    waiting = [
        Link(
            _("{name}'s open challenge", name=one.seats[0].name), link_to(one.place, one.message_id)
        )
        for one in home.challenges[-_MOST_CHALLENGES:]
    ]
    others = [Shortcut.PASS_AND_PLAY.offer()]
    pickers: list[Row] = []
    if request.place.kind is not PlaceKind.BOT_DM:
        others.insert(0, Offer("challenge", Shortcut.CHALLENGE.label))
        pickers = [
            [Picker(_("Challenge a friend"), Control("challenge", detail="one"), "user", ())]
        ]
    rows: list[Row] = [
        buttons_for(one.offer for one in entries),
        [*waiting, *buttons_for(others)],
        *pickers,
        [rules_menu(Control("choose", 0, _ON_SOMEONE, "rules"), home.rules)],
    ]
    return Screen(text, rows)
