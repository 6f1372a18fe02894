"""`/seabattle-admin night` and `night-off`: a weekly arena or tournament that runs itself."""

from functools import partial

import discord
from discord import app_commands
from discord.utils import format_dt

from seabattle.features.events import nights
from seabattle.features.events.nights import NightKind, Schedule
from seabattle.language import _, marked, weekday_name
from seabattle.model import Place
from seabattle.times.local_time import zone_label
from seabattle.times.typed_times import parse_time

from ...interactions.access import ChannelId, find_channel
from ...interactions.commands import LabelledChoice, choices_of, command
from ...interactions.request import Request
from ...words.events.tournament import tournament_title
from ...words.terms import dotted, lines
from ..daily.scheduling import check_channel, require_ordinary_role

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _kind_name(kind: str) -> str:
    return _("Arena") if kind == NightKind.ARENA else tournament_title()


@command("night", marked("Hold an arena or a tournament every week"))
@app_commands.describe(
    channel=marked("Where to post. At first, this channel"),
    day=marked("Which day of the week. At first, Friday"),
    time=marked("When it starts, in the daily post's time zone. At first, 20:00"),
    kind=marked("An arena or a tournament. At first, an arena"),
    role=marked("A role to ping once, when the sign-up goes up"),
)
@app_commands.choices(
    day=[LabelledChoice(name, partial(weekday_name, at)) for at, name in enumerate(_DAYS)],
    kind=choices_of(NightKind, _kind_name),
)
async def night_command(
    request: Request,
    channel: app_commands.Transform[int, ChannelId] | None = None,
    day: str | None = None,
    time: str | None = None,
    kind: str | None = None,
    role: discord.Role | None = None,
) -> None:
    guild_id = request.require_manager()
    changes = {
        "weekday": None if day is None else _DAYS.index(day),
        "minute": None if time is None else parse_time(time),
        "kind": kind,
        "role_id": require_ordinary_role(role),
    }
    if channel is None:
        old = await nights.schedule_of(request.context, guild_id)
        is_there = old and await find_channel(request, old.night.channel_id)
        channel = old.night.channel_id if old and is_there else request.place.channel_id
    lacking = await check_channel(request, channel)
    given = {name: value for name, value in changes.items() if value is not None}
    place = Place(guild_id, channel)
    schedule, was_called_off = await nights.set_night(request.context, place, **given)
    called_off = _called_off_text() if was_called_off else None
    await request.reply.private(lines(night_text(request, schedule), called_off, lacking))


@command("night-off", marked("Stop the weekly game night"))
async def night_off_command(request: Request) -> None:
    if was := await nights.stop(request.context, request.require_manager()):
        text = lines(_("The game night is off now."), _called_off_text() if was.tonight else None)
    else:
        text = _("There was no game night.")
    await request.reply.private(text)


def night_text(request: Request, schedule: Schedule) -> str:
    night, channel = schedule.night, f"<#{schedule.night.channel_id}>"
    if night.is_paused:
        return _(
            "⏸️ The game night in {channel} is paused, because nobody played for three weeks. "
            "`/seabattle-admin night` starts it again.",
            channel=channel,
        )
    hour, minute = divmod(night.minute, 60)
    when = f"{weekday_name(night.weekday)} {hour:02}:{minute:02}, `{zone_label(schedule.zone)}`"
    has_role = night.role_id and not request.app.channels.is_role_deleted(
        night.guild_id, night.role_id
    )
    return lines(
        dotted(_("**Game night**"), _kind_name(night.kind), channel, when),
        _next_night_text(schedule),
        _("It pings {role}.", role=f"<@&{night.role_id}>") if has_role else None,
    )


def _next_night_text(schedule: Schedule) -> str:
    date = format_dt(schedule.soonest_start, "F")
    if schedule.tonight:
        return _("The next starts {date}. Its sign-up is up now.", date=date)
    return _("The next starts {date}. Its sign-up goes up an hour before.", date=date)


def _called_off_text() -> str:
    return _("The night whose sign-up was already up has been called off.")
