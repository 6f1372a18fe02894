"""`/seabattle-admin settings`: one checklist, from which a manager can change everything."""

from seabattle.features.daily import daily_posts
from seabattle.features.private_duel import cross_server
from seabattle.features.standings import champions
from seabattle.language import _, marked
from seabattle.locales import find_language
from seabattle.model.refusals import NotNow
from seabattle.servers import server_choices, touch_board
from seabattle.servers.channels import game_channels
from seabattle.times.typed_zones import MAX_ZONE_TEXT, parse_zone

from ...interactions.access import existing_role
from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.languages import language_from, language_menu
from ...screens.screen import MAX_TEXT, Button, Form, Picker, Row, Screen, card
from ...screens.server_settings import checklist_button
from ..daily.post_settings import daily_button
from ..daily.scheduling import chosen_role
from ..events.nights import night_button
from ..standings.champion_role import why_unfit
from .checklist import checklist, roles_text
from .striking import low_scores_button

MOST_CHANNELS = 10


@command("settings", marked("See and change everything about Sea Battle in this server"))
async def server_settings_command(request: Request) -> None:
    await request.reply.private(await _panel(request, request.require_manager()))


@action("server-choice")
async def choose(request: Request, control: Control) -> None:
    context, server_id = request.context, request.require_manager()
    is_on, panel = bool(control.version), _panel
    match control.detail:
        case "channels":
            channels = tuple(request.chosen_ids[:MOST_CHANNELS])
            await server_choices.change(context, server_id, game_channels=channels)
        case "language":
            await server_choices.change(context, server_id, language=language_from(request.chosen))
        case "zone":
            zone = await context.turn_workers.run(parse_zone, request.typed)
            await daily_posts.change_zone(context, server_id, zone)
        case "threads":
            await server_choices.change(context, server_id, duel_threads=is_on)
        case "other-servers":
            await cross_server.set_allowed(context, server_id, allows=is_on)
        case "touch-board":
            await touch_board.switch(context, server_id, is_on=is_on)
        case "roles":
            panel = _roles_panel
        case "challenge-role":
            role_id, panel = chosen_role(request), _roles_panel
            await server_choices.change(context, server_id, challenge_role_id=role_id)
        case "champion-role":
            await _choose_champion_role(request, server_id)
            panel = _roles_panel
        case other if other != "show":
            raise UnknownControl
    await request.reply.panel(await panel(request, server_id))


@action("server-zone", can_defer=False)
async def ask_for_zone(request: Request, control: Control) -> None:
    request.require_manager()
    advice = _("A country, city, zone or offset, such as Berlin or UTC+2")
    await request.reply.form(
        Form(_("Time zone"), _control("zone"), _("Time zone"), advice, MAX_ZONE_TEXT)
    )


async def _choose_champion_role(request: Request, server_id: int) -> None:
    role_id, guild = request.chosen_id, request.app.client.get_guild(server_id)
    role = guild.get_role(role_id) if guild and role_id else None
    if role and (problem := why_unfit(role)):
        raise NotNow(problem)
    await champions.choose_role(request.context, server_id, role_id)


async def _panel(request: Request, server_id: int) -> Screen:
    context = request.context
    choices = await server_choices.of(context, server_id)
    is_open = await cross_server.is_allowed_in(context, server_id)
    has_page = context.offers_touch_board(server_id)
    page = _switch("touch-board", has_page, _("Touch board: turn on"), _("Touch board: turn off"))
    channels = game_channels(context, server_id, choices)
    for_games = _("Channels for public games")
    rows: list[Row] = [
        [
            daily_button(),
            night_button(),
            Button(_("Time zone"), Control("server-zone")),
            Button(_("Roles"), _control("roles")),
            low_scores_button(),
        ],
        [
            page._replace(disabled=context.touch_board is None),
            _switch(
                "other-servers", is_open, _("Other servers: turn on"), _("Other servers: turn off")
            ),
            _switch("threads", choices.duel_threads, _("Threads: turn on"), _("Threads: turn off")),
        ],
        [language_menu(_control("language"), find_language(choices.language).code)],
        [Picker(for_games, _control("channels"), "channel", channels, MOST_CHANNELS)],
    ]
    return _unabridged(await checklist(request, choices, plays_others=is_open), rows)


def _unabridged(text: str, rows: list[Row]) -> Screen:
    """Return a screen whose lines past a message's limit go in a card under it."""
    if len(text) <= MAX_TEXT:
        return Screen(text, rows)
    cut = text.rindex("\n", 0, MAX_TEXT)
    return Screen(text[:cut], rows, embeds=[card(None, text[cut + 1 :])])


async def _roles_panel(request: Request, server_id: int) -> Screen:
    choices = await server_choices.of(request.context, server_id)
    called = existing_role(request, choices.challenge_role_id)
    prize = existing_role(request, choices.champion_role_id)
    rows: list[Row] = [
        [Picker(_("Role for open challenges"), _control("challenge-role"), "role", called)],
        [Picker(_("Role for the month's champion"), _control("champion-role"), "role", prize)],
        [checklist_button()],
    ]
    return Screen(roles_text(request, choices), rows)


def _switch(choice: str, is_on: bool, turn_on: str, turn_off: str) -> Button:
    """A button whose id names the wanted state, so that a repeated click does not switch back."""
    control = _control(choice)._replace(version=int(not is_on))
    return Button(turn_off if is_on else turn_on, control)


def _control(choice: str) -> Control:
    return Control("server-choice", detail=choice)
