"""`/seabattle-admin night` and `night-off`: a weekly arena or tournament that runs itself."""

import re
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.utils import format_dt

from seabattle.features.events import nights
from seabattle.features.events.nights import Night, NightKind, Schedule
from seabattle.language import _, marked, weekday_name
from seabattle.model import Place
from seabattle.servers import zones
from seabattle.times.local_time import zone_label
from seabattle.times.typed_times import parse_time

from ...interactions.access import ChannelId, existing_role, find_channel
from ...interactions.actions import action
from ...interactions.commands import LabelledChoice, choices_of, command
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.screen import Button, Menu, Picker, Row, Screen
from ...screens.server_settings import checklist_button, clock_time, time_form
from ...words.terms import dotted, lines
from ..daily.scheduling import (
    check_channel,
    chosen_role,
    pings_text,
    posting_warnings,
    require_ordinary_role,
)

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _kind_name(kind: str) -> str:
    return _("Arena") if kind == NightKind.ARENA else _("Tournament")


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
    changes: dict[str, Any] = {
        "channel_id": channel,
        "weekday": None if day is None else _DAYS.index(day),
        "minute": None if time is None else parse_time(time),
        "kind": kind,
        "role_id": require_ordinary_role(role),
    }
    given, note = {name: value for name, value in changes.items() if value is not None}, None
    if given or await nights.schedule_of(request.context, guild_id):
        note = await _set(request, **given)
    proposal = Night(guild_id, request.place.channel_id)
    await request.reply.private(await _panel(request, proposal, note))


@command("night-off", marked("Stop the weekly game night"))
async def night_off_command(request: Request) -> None:
    request.require_manager()
    await request.reply.private(await _stop(request))


async def night_text(request: Request, schedule: Schedule | None) -> str:
    """When and where the night is, and whatever stops it."""
    if schedule is None:
        return _("**Game night: off**")
    night = schedule.night
    if night.is_paused:
        return _(
            "⏸️ The game night in {channel} is paused, because nobody played for three weeks. "
            "`/seabattle-admin night` starts it again.",
            channel=f"<#{night.channel_id}>",
        )
    return lines(
        _summary(night, schedule.zone),
        dotted(_next_night_text(schedule), *map(pings_text, existing_role(request, night.role_id))),
        await posting_warnings(request, night.channel_id, night.role_id),
    )


def night_button() -> Button:
    return Button(_("Game night"), Control("night", detail="show"))


@action("night")
async def change_night(request: Request, control: Control) -> None:
    """Change the night. If there is none, only the proposal changes, until it is booked."""
    guild_id = request.require_manager()
    what, proposal = _read(request, control)
    changes, note = _changes(request, what), None
    is_booked = await nights.schedule_of(request.context, guild_id) is not None
    if what == "off":
        note = await _stop(request)
    elif what == "book":
        fields = ("channel_id", "weekday", "minute", "kind")
        note = await _set(request, **{name: getattr(proposal, name) for name in fields})
    elif changes and is_booked:
        note = await _set(request, **changes)
    await request.reply.panel(await _panel(request, proposal._replace(**changes), note))


@action("night-time", can_defer=False)
async def ask_for_time(request: Request, control: Control) -> None:
    request.require_manager()
    await request.reply.form(time_form(control._replace(action="night"), control.version))


async def _set(request: Request, channel_id: int | None = None, **changes: Any) -> str | None:
    """Start, change or resume the night. Returns a note if that called off a sign-up."""
    guild_id = request.place.guild_id
    if channel_id is None:
        old = await nights.schedule_of(request.context, guild_id)
        is_there = old and await find_channel(request, old.night.channel_id)
        channel_id = old.night.channel_id if old and is_there else request.place.channel_id
    await check_channel(request, channel_id)
    place = Place(guild_id, channel_id)
    _schedule, was_called_off = await nights.set_night(request.context, place, **changes)
    return _called_off_text() if was_called_off else None


async def _stop(request: Request) -> str:
    if was := await nights.stop(request.context, request.place.guild_id):
        return lines(_("The game night is off now."), _called_off_text() if was.tonight else None)
    return _("There was no game night.")


def _changes(request: Request, what: str) -> dict[str, Any]:
    """The field of `Night` that a menu or a form has set, if any."""
    match what:
        case "channel" if request.chosen_id:
            return {"channel_id": request.chosen_id}
        case "day" if request.chosen in _DAYS:
            return {"weekday": _DAYS.index(request.chosen)}
        case "kind" if request.chosen in list(NightKind):
            return {"kind": request.chosen}
        case "time":
            return {"minute": parse_time(request.typed)}
        case "role":
            return {"role_id": chosen_role(request)}
    return {}


async def _panel(request: Request, proposal: Night, note: str | None = None) -> Screen:
    """The night's controls. If there is no night, they ask whether to book the proposal."""
    schedule = await nights.schedule_of(request.context, proposal.guild_id)
    night = schedule.night if schedule else proposal
    days = {name: weekday_name(at) for at, name in enumerate(_DAYS)}
    kinds = {kind.value: _kind_name(kind) for kind in NightKind}
    rows: list[Row] = [
        [Menu(_("Day of the week"), _control("day", night), days, _DAYS[night.weekday])],
        [Menu(_("Game night"), _control("kind", night), kinds, night.kind)],
        [Picker(_("Channel to post in"), _control("channel", night), "channel", [])],
    ]
    time = Button(_("Change the time"), _control("time", night)._replace(action="night-time"))
    if schedule is None:
        zone = await zones.look_up(request.context, night.guild_id)
        text = lines(note, _("Hold this every week? Nothing is booked yet."), _summary(night, zone))
        book = Button(_("Book it"), _control("book", night), discord.ButtonStyle.primary)
        return Screen(text, [*rows, [book, time, checklist_button()]])
    role = existing_role(request, night.role_id)
    rows.append([Picker(_("Role to ping"), _control("role", night), "role", role)])
    resume = [Button(_("Start again"), _control("book", night))] if night.is_paused else []
    rows.append([*resume, time, Button(_("Turn off"), _control("off", night)), checklist_button()])
    return Screen(lines(await night_text(request, schedule), note), rows)


def _control(what: str, night: Night) -> Control:
    """An id that holds the whole night, so that a proposal need not be stored."""
    return Control("night", night.channel_id, night.minute, f"{what}.{night.weekday}.{night.kind}")


def _read(request: Request, control: Control) -> tuple[str, Night]:
    """What a control is for, and the night that it holds."""
    guild_id = request.place.guild_id
    if control.detail == "show":
        return "show", Night(guild_id, request.place.channel_id)
    found = re.fullmatch(rf"(\w+)\.([0-6])\.({'|'.join(NightKind)})", control.detail)
    if not found or control.version >= 24 * 60:
        raise UnknownControl
    return found[1], Night(guild_id, control.subject, int(found[2]), control.version, found[3])


def _summary(night: Night, zone: str | None) -> str:
    when = f"{weekday_name(night.weekday)} {clock_time(night.minute)}, `{zone_label(zone)}`"
    return dotted(f"**{_('Game night')}**", _kind_name(night.kind), f"<#{night.channel_id}>", when)


def _next_night_text(schedule: Schedule) -> str:
    date = format_dt(schedule.soonest_start, "F")
    if schedule.tonight:
        return _("The next starts {date}. Its sign-up is up now.", date=date)
    return _("The next starts {date}. Its sign-up goes up an hour before.", date=date)


def _called_off_text() -> str:
    return _("The night whose sign-up was already up has been called off.")
