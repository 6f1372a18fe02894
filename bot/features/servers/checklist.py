"""The text of `/seabattle-admin settings`: each setting, with whatever stops it from working."""

from seabattle.features.daily import daily_posts
from seabattle.features.events import nights
from seabattle.features.standings import turnout
from seabattle.language import _
from seabattle.locales import find_language, own_name
from seabattle.servers import server_choices
from seabattle.servers.channels import game_channels
from seabattle.servers.server_choices import ServerChoices
from seabattle.times.local_time import zone_label

from ...interactions.access import existing_role
from ...interactions.request import Request
from ...words.terms import dotted, duration, lines
from ..daily.post_settings import daily_text
from ..events.nights import night_text
from . import warnings


async def checklist(request: Request, choices: ServerChoices, *, plays_others: bool) -> str:
    context, guild_id = request.context, request.place.guild_id
    daily, played = (
        await daily_posts.settings(context, guild_id),
        await turnout.of(context, guild_id),
    )
    return lines(
        _("### Sea Battle in this server"),
        _(
            "Members who played this week: **{count}**. Back from last week: **{back}** of {last}.",
            count=played.this_week,
            back=played.came_back,
            last=played.last_week,
        ),
        await daily_text(request, daily),
        await night_text(request, await nights.schedule_of(context, guild_id)),
        _("**Time zone:** `{zone}`", zone=zone_label(daily.timezone)),
        _touch_board_text(request),
        _other_servers_text(request)
        if plays_others
        else _("**Opponents from other servers: off**"),
        _(
            "**Public messages:** {language}",
            language=own_name(find_language(choices.language).code),
        ),
        _channels_text(game_channels(context, guild_id, choices)),
        warnings.about_channels(request, choices),
        _("**A thread for each duel: on**")
        if choices.duel_threads
        else _("**A thread for each duel: off**"),
        await warnings.about_threads(request, choices),
        roles_text(request, choices),
    )


def roles_text(request: Request, choices: ServerChoices) -> str:
    prize = existing_role(request, choices.champion_role_id)
    return lines(
        _role_text(existing_role(request, choices.challenge_role_id)),
        warnings.about_challenge_role(request, choices),
        _("**Champion of the month:** gets {role}", role=f"<@&{prize[0]}>")
        if prize
        else _("**Champion of the month:** gets no role"),
        warnings.about_champion_role(request, choices),
    )


def _touch_board_text(request: Request) -> str:
    board, off, on = (
        request.context.touch_board,
        _("**Touch board: off**"),
        _("**Touch board: on**"),
    )
    if board is None:
        return dotted(off, _("the bot's host has to give it an address, by running `setup`"))
    if not request.context.offers_touch_board(request.place.guild_id):
        return off
    if not board.is_reachable:
        problem = _("⚠️ It has no address just now. The bot's host can see why in the log.")
        return lines(on, problem)
    return dotted(on, None if board.is_lasting else _("its address changes at each restart"))


def _other_servers_text(request: Request) -> str:
    client = request.app.client
    is_alone = len(client.guilds) == 1 and (client.shard_count or 1) == 1
    return dotted(
        _("**Opponents from other servers:** for members who choose that"),
        _("I am in no other server yet") if is_alone else None,
    )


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
