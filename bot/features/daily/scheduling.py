"""`/seabattle-admin daily` and `daily-off`: when and where a server's post goes."""

import discord
from discord import app_commands
from discord.utils import format_dt

from seabattle.features.daily import daily_posts
from seabattle.features.daily.daily_posts import Schedule
from seabattle.features.events import nights
from seabattle.language import Phrase, _, marked, phrase
from seabattle.model.refusals import NotNow
from seabattle.times.local_time import zone_label
from seabattle.times.typed_times import parse_time
from seabattle.times.typed_zones import describe_zone, parse_zone, suggest_zones

from ...delivery import permissions
from ...interactions.access import (
    ChannelId,
    bot_permissions,
    find_channel,
    permissions_text,
    why_cannot_post,
)
from ...interactions.actions import action
from ...interactions.commands import MAX_CHOICES, Choice, command, suggesting
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.screen import Button, Screen
from ...screens.server_settings import clock_time
from ...screens.wording import relative
from ...words.terms import lines

_TAKES_NO_POSTS = (discord.ForumChannel, discord.CategoryChannel)
_NOT_EVERYONE = phrase("I don't ping everyone. Pick a role that members can choose to have.")


async def _suggest_zones(request: Request, text: str) -> list[Choice]:
    # The first search in each language gathers every name, which is too slow for the event loop.
    zones = await request.context.turn_workers.run(suggest_zones, text)
    now = request.context.now()
    return [Choice(name=describe_zone(zone, now), value=zone) for zone in zones[:MAX_CHOICES]]


@command("daily", marked("Post the daily challenge to a channel each day"))
@app_commands.describe(
    channel=marked("Where to post. At first, this channel"),
    time=marked("When, such as 9:00 or 9:30 PM. At first, 9:00"),
    timezone=marked(
        "A country, city, zone or offset. It decides which date is today. At first, UTC"
    ),
    role=marked("A role to ping with each post"),
)
@app_commands.autocomplete(timezone=suggesting(_suggest_zones))
async def schedule_command(
    request: Request,
    channel: app_commands.Transform[int, ChannelId] | None = None,
    time: str | None = None,
    timezone: str | None = None,
    role: discord.Role | None = None,
) -> None:
    request.require_manager()
    minute = None if time is None else parse_time(time)
    zone = None if timezone is None else parse_zone(timezone)
    server, notes = await set_schedule(request, channel, minute, zone, require_ordinary_role(role))
    await request.reply.private(await schedule_screen(request, server, notes))


async def set_schedule(
    request: Request,
    channel: int | None = None,
    minute: int | None = None,
    zone: str | None = None,
    role_id: int | None = None,
) -> tuple[Schedule, str]:
    """Start or change the post. Returns its schedule, and what else the manager should know."""
    guild_id = request.place.guild_id
    if channel is None:
        old = (await daily_posts.settings(request.context, guild_id)).channel_id
        channel = old if old and await find_channel(request, old) else request.place.channel_id
    lacking = await check_channel(request, channel)
    night = await nights.schedule_of(request.context, guild_id)
    server = await daily_posts.schedule(request.context, guild_id, channel, minute, zone, role_id)
    moved = await _night_moved_text(request, night) if night else None
    return server, lines(moved, lacking)


async def _night_moved_text(request: Request, before: nights.Schedule) -> str | None:
    """Say when the game night starts, if a new time zone has changed that."""
    after = await nights.schedule_of(request.context, before.night.guild_id)
    if not after or after.night.is_paused or after.soonest_start == before.soonest_start:
        return None
    date = format_dt(after.soonest_start, "F")
    return _("The game night follows this time zone, so the next now starts {date}.", date=date)


@command("daily-off", marked("Stop the daily post"))
async def stop_command(request: Request) -> None:
    was_on = await daily_posts.stop(request.context, request.require_manager())
    done = _("The daily post is off now.") if was_on else _("The daily post was off already.")
    await request.reply.private(f"{done} {_('Members can still play with `/seabattle daily`.')}")


@action("clear-role")
async def clear_role(request: Request, control: Control) -> None:
    server = await daily_posts.clear_role(request.context, request.require_manager())
    await request.reply.panel(await schedule_screen(request, server))


async def schedule_screen(request: Request, server: Schedule, warning: str | None = None) -> Screen:
    """Describe the daily post's schedule, with a warning if its channel or role is deleted."""
    if server.channel_id is None:
        return Screen(_("The daily post is off. `/seabattle-admin daily` turns it on."))
    held = await bot_permissions(request, server.channel_id)
    if server.post_at is None:
        state = paused_text(server)
    elif held is None:
        state = _(
            "⚠️ The daily can't be posted, because its channel is gone. "
            "Choose another with `/seabattle-admin daily`."
        )
    else:
        state = _(
            "The daily is posted in {channel} at {time}, `{zone}`.\nNext post: {date} ({when}).",
            channel=f"<#{server.channel_id}>",
            time=clock_time(server.post_minute or 0),
            zone=zone_label(server.timezone),
            date=format_dt(server.post_at, "F"),
            when=relative(server.post_at),
        )
    if server.role_id is None:
        return Screen(lines(state, warning))
    clear = Button(_("Ping no role"), Control("clear-role"))
    ping = ping_warning(request, server.role_id, held) or pings_text(server.role_id)
    return Screen(lines(state, ping, warning), [[clear]])


def paused_text(server: Schedule) -> str:
    return _(
        "⏸️ The daily post in {channel} is paused, because {reason}. "
        "Put that right, then run `/seabattle-admin daily` again.",
        channel=f"<#{server.channel_id}>",
        reason=Phrase(server.paused or ""),
    )


def require_ordinary_role(role: discord.Role | None) -> int | None:
    """The id of a role to ping, which must not be @everyone."""
    if role and role.is_default():
        raise NotNow(_NOT_EVERYONE)
    return role.id if role else None


def chosen_role(request: Request) -> int | None:
    """The role to ping that was picked in a menu, or None if the menu was emptied."""
    role_id = request.chosen_id
    if role_id == request.place.guild_id:  # That is the id of @everyone.
        raise NotNow(_NOT_EVERYONE)
    return role_id


async def check_channel(request: Request, channel_id: int) -> str | None:
    """Refuse a channel that takes no post. Returns a warning if it lacks something helpful."""
    if problem := await why_cannot_post(request, channel_id):
        raise NotNow(problem)
    channel = await find_channel(request, channel_id)
    if isinstance(channel, _TAKES_NO_POSTS):
        raise NotNow(phrase("That kind of channel takes no messages. Pick a text channel."))
    held = await bot_permissions(request, channel_id)
    if held is None:
        raise NotNow(
            phrase("I can't see that channel. Give me **View Channel** there, then try again.")
        )
    lacking = _lacking(held, channel)
    warning = permissions_text(channel_id, lacking) if lacking else None
    if permissions.blocking(held, channel):
        raise NotNow(
            phrase("{warning}\nNothing was changed. Grant those, then try again.", warning=warning)
        )
    return warning


async def posting_warnings(request: Request, channel_id: int, role_id: int | None) -> str:
    """What stops a regular post from going out in full, or from pinging its role."""
    if problem := await why_cannot_post(request, channel_id):
        return problem
    held = await bot_permissions(request, channel_id)
    if held is None:
        return permissions_text(channel_id, None)
    lacking = _lacking(held, await find_channel(request, channel_id))
    missing = _(
        "⚠️ In {channel} I am missing **{permissions}**.",
        channel=f"<#{channel_id}>",
        permissions=", ".join(need.name.translated() for need in lacking),
    )
    return lines(missing if lacking else None, ping_warning(request, role_id, held))


def pings_text(role_id: int) -> str:
    return _("It pings {role}.", role=f"<@&{role_id}>")


def ping_warning(
    request: Request, role_id: int | None, held: discord.Permissions | None
) -> str | None:
    """Say why a post's role won't be pinged. `held` is what the bot may do in its channel."""
    if request.app.channels.is_role_deleted(request.place.guild_id, role_id):
        return _("⚠️ Its role has been deleted, so the post pings nobody.")
    guild = request.interaction.guild
    role = guild.get_role(role_id or 0) if guild else None
    if held is None or role is None or role.mentionable or held.mention_everyone:
        return None
    return _(
        "⚠️ Its ping of {role} won't sound. In that role's settings, allow anyone to mention it, "
        "or give me **Mention @everyone, @here and All Roles** in that channel.",
        role=role.mention,
    )


def _lacking(held: discord.Permissions, channel: object) -> list[permissions.RequiredPermission]:
    """The missing permissions that a post needs, and then those that it is better with."""
    helpful = (permissions.ATTACH, permissions.HISTORY)
    return permissions.blocking(held, channel) + permissions.missing(held, helpful)
