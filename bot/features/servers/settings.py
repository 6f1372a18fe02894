"""`/seabattle-admin settings`: one panel for a server's choices."""

import discord

from seabattle.features.private_duel import cross_server
from seabattle.features.standings import champions
from seabattle.language import _, marked
from seabattle.locales import find_language, own_name
from seabattle.model.refusals import NotNow
from seabattle.servers import server_choices
from seabattle.servers.channels import game_channels
from seabattle.servers.server_choices import ServerChoices

from ...delivery import permissions
from ...interactions.access import bot_permissions
from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.languages import language_from, language_menu
from ...screens.screen import Button, Picker, Row, Screen
from ...words.terms import dotted, duration, lines
from ..standings.champion_role import role_problem, two_factor_warning, why_unfit
from .striking import low_scores_button

MOST_CHANNELS = 10


@command(
    "settings", marked("Choose the language, the channels for games, threads for duels, and roles")
)
async def server_settings_command(request: Request) -> None:
    choices = await server_choices.of(request.context, request.require_manager())
    await request.reply.private(await _panel(request, choices))


@action("server-choice")
async def choose(request: Request, control: Control) -> None:
    server_id = request.require_manager()
    changes: dict[str, object]
    match control.detail:
        case "channels":
            changes = {"game_channels": tuple(request.chosen_ids[:MOST_CHANNELS])}
        case "language":
            changes = {"language": language_from(request.chosen)}
        case "threads":
            changes = {"duel_threads": bool(control.version)}
        case "other-servers":
            await cross_server.set_allowed(request.context, server_id, allows=bool(control.version))
            changes = {}
        case "challenge-role":
            changes = {"challenge_role_id": next(iter(request.chosen_ids), None)}
        case "champion-role":
            await _choose_champion_role(request, server_id)
            changes = {}
        case _:
            raise UnknownControl
    choices = await server_choices.change(request.context, server_id, **changes)
    await request.reply.panel(await _panel(request, choices))


async def _choose_champion_role(request: Request, server_id: int) -> None:
    role_id, guild = next(iter(request.chosen_ids), None), request.app.client.get_guild(server_id)
    role = guild.get_role(role_id) if guild and role_id else None
    if role and (problem := why_unfit(role)):
        raise NotNow(problem)
    await champions.choose_role(request.context, server_id, role_id)


async def choice_warnings(request: Request, choices: ServerChoices) -> list[str]:
    """Warnings about the server's choices that cannot work, each saying what happens instead."""
    found, channels = [], game_channels(request.context, request.place.guild_id, choices)
    if choices.game_channels and not channels:
        found.append(_("⚠️ The channels for public games are deleted, so any channel will do."))
    for channel_id in channels or [request.place.channel_id] if choices.duel_threads else ():
        held = await bot_permissions(request, channel_id) or discord.Permissions.none()
        if lacking := permissions.missing(held, permissions.FOR_THREADS):
            text = _(
                "⚠️ For a thread for each duel in {channel}, I am missing **{permissions}**. "
                "Until then, duels are played in the channel.",
                channel=f"<#{channel_id}>",
                permissions=", ".join(need.name.translated() for need in lacking),
            )
            found.append(text)
    if problem := _ping_problem(request, choices.challenge_role_id):
        found.append(problem)
    guild, prize = request.app.client.get_guild(request.place.guild_id), choices.champion_role_id
    about_prize = (
        role_problem(guild, prize) or two_factor_warning(request.app, guild) if prize else None
    )
    return [*found[:4], about_prize] if about_prize else found[:4]


def _ping_problem(request: Request, role_id: int | None) -> str | None:
    guild = request.app.client.get_guild(request.place.guild_id)
    if role_id is None or guild is None:
        return None
    if (role := guild.get_role(role_id)) is None:
        return _("⚠️ The role for open challenges is deleted, so they ping nobody.")
    if role.mentionable or request.interaction.app_permissions.mention_everyone:
        return None
    return _(
        "⚠️ I can't ping {role}. Allow anyone to mention it, or give me **Mention @everyone, "
        "@here and All Roles**.",
        role=role.mention,
    )


async def _panel(request: Request, choices: ServerChoices) -> Screen:
    channels = game_channels(request.context, request.place.guild_id, choices)
    roles = _unless_deleted(request, choices.challenge_role_id)
    prize = _unless_deleted(request, choices.champion_role_id)
    language = find_language(choices.language).code
    is_open = await cross_server.is_allowed_in(request.context, request.place.guild_id)
    text = lines(
        _("### Sea Battle in this server"),
        _("**Public messages:** {language}", language=own_name(language)),
        _channels_text(channels),
        _("**A thread for each duel: on**")
        if choices.duel_threads
        else _("**A thread for each duel: off**"),
        _("**Opponents from other servers:** for members who choose that")
        if is_open
        else _("**Opponents from other servers: off**"),
        _role_text(roles),
        _("**Champion of the month:** gets {role}", role=f"<@&{prize[0]}>")
        if prize
        else _("**Champion of the month:** gets no role"),
        *await choice_warnings(request, choices),
    )
    # The id names the wanted state, so a repeated click does not switch it back.
    switch = Control("server-choice", 0, int(not choices.duel_threads), "threads")
    label = _("Threads: turn off") if choices.duel_threads else _("Threads: turn on")
    others = Button(
        _("Other servers: turn off") if is_open else _("Other servers: turn on"),
        Control("server-choice", 0, int(not is_open), "other-servers"),
    )
    for_games = _("Channels for public games")
    rows: list[Row] = [
        [language_menu(_control("language"), language)],
        [Picker(for_games, _control("channels"), "channel", channels, MOST_CHANNELS)],
        [Picker(_("Role for open challenges"), _control("challenge-role"), "role", roles)],
        [Picker(_("Role for the month's champion"), _control("champion-role"), "role", prize)],
        [Button(label, switch), others, low_scores_button()],
    ]
    return Screen(text, rows)


def _unless_deleted(request: Request, role_id: int | None) -> list[int]:
    is_gone = request.app.channels.is_role_deleted(request.place.guild_id, role_id)
    return [role_id] if role_id and not is_gone else []


def _channels_text(channels: list[int]) -> str:
    if not channels:
        return _("**Public games:** in any channel")
    return dotted(
        _("**Public games:** {channels}", channels=" ".join(f"<#{one}>" for one in channels)),
        _("elsewhere, a solo game is private and a challenge points there"),
    )


def _role_text(roles: list[int]) -> str:
    if not roles:
        return _("**Open challenges:** ping nobody")
    gap = duration(int(server_choices.BETWEEN_ROLE_PINGS.total_seconds()))
    return _(
        "**Open challenges:** ping {role}, at most once in {time}", role=f"<@&{roles[0]}>", time=gap
    )


def _control(choice: str) -> Control:
    return Control("server-choice", detail=choice)
