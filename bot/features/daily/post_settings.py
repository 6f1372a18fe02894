"""The daily post in a server's settings: its line of the checklist, and its own panel."""

from seabattle.features.daily import daily_posts
from seabattle.features.daily.daily_posts import Schedule
from seabattle.language import _
from seabattle.times.local_time import zone_label
from seabattle.times.typed_times import parse_time

from ...interactions.access import existing_role
from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.screen import Button, Picker, Screen
from ...screens.server_settings import checklist_button, clock_time, time_form
from ...screens.wording import relative
from ...words.terms import dotted, lines
from .scheduling import chosen_role, paused_text, pings_text, posting_warnings, set_schedule


def daily_button() -> Button:
    return Button(_("Daily post"), _control("show"))


async def daily_text(request: Request, server: Schedule) -> str:
    """Where and when the post goes out, and whatever stops it."""
    if server.channel_id is None:
        return _("**Daily post: off**")
    if server.post_at is None:
        return paused_text(server)
    state = dotted(
        f"**{_('Daily post')}**",
        f"<#{server.channel_id}>",
        f"{clock_time(server.post_minute or 0)}, `{zone_label(server.timezone)}`",
        relative(server.post_at),
        *map(pings_text, existing_role(request, server.role_id)),
    )
    return lines(state, await posting_warnings(request, server.channel_id, server.role_id))


@action("daily-post")
async def change_daily(request: Request, control: Control) -> None:
    context, guild_id = request.context, request.require_manager()
    match control.detail:
        case "on":
            await set_schedule(request)
        case "off":
            await daily_posts.stop(context, guild_id)
        case "channel":
            await set_schedule(request, channel=request.chosen_id)
        case "time":
            await set_schedule(request, minute=parse_time(request.typed))
        case "role" if role_id := chosen_role(request):
            await set_schedule(request, role_id=role_id)
        case "role":
            await daily_posts.clear_role(context, guild_id)
        case other if other != "show":
            raise UnknownControl
    await request.reply.panel(await _panel(request, await daily_posts.settings(context, guild_id)))


@action("daily-post-time", can_defer=False)
async def ask_for_time(request: Request, control: Control) -> None:
    request.require_manager()
    await request.reply.form(time_form(_control("time"), control.version))


async def _panel(request: Request, server: Schedule) -> Screen:
    text = await daily_text(request, server)
    channel = Picker(_("Channel to post in"), _control("channel"), "channel", [])
    if server.channel_id is None:
        start = Button(_("Post the daily here"), _control("on"))
        return Screen(text, [[channel], [start, checklist_button()]])
    role = Picker(
        _("Role to ping"), _control("role"), "role", existing_role(request, server.role_id)
    )
    buttons = [
        *([Button(_("Start again"), _control("on"))] if server.paused else []),
        Button(_("Change the time"), Control("daily-post-time", 0, server.post_minute or 0)),
        Button(_("Turn off"), _control("off")),
        checklist_button(),
    ]
    return Screen(text, [[channel], [role], buttons])


def _control(what: str) -> Control:
    return Control("daily-post", detail=what)
