"""`/seabattle-admin check`."""

from dataclasses import replace

from seabattle.features.daily import daily_posts
from seabattle.features.events import nights
from seabattle.features.standings import moderation
from seabattle.language import _, marked
from seabattle.servers import server_choices

from ...delivery import permissions
from ...delivery.failures import UPLOADS_LIMITED, was_refused_lately
from ...interactions.access import bot_permissions, permissions_text, why_cannot_post
from ...interactions.commands import command
from ...interactions.request import Request
from ...words.terms import lines
from ..daily.scheduling import schedule_screen
from ..events.nights import night_text
from . import warnings
from .striking import low_scores_button, low_scores_text


@command("check", marked("Report missing permissions and the daily post's state"))
async def check_command(request: Request) -> None:
    server = await daily_posts.settings(request.context, request.require_manager())
    states: list[str | None] = []
    night = await nights.schedule_of(request.context, server.guild_id)
    channels = (
        request.place.channel_id,
        server.channel_id,
        night.night.channel_id if night else None,
    )
    for channel_id in dict.fromkeys(filter(None, channels)):
        held = await bot_permissions(request, channel_id)
        needs = permissions.required_in(request.app.client.get_channel(channel_id))
        lacking = None if held is None else permissions.missing(held, needs)
        states.append(
            await why_cannot_post(request, channel_id) or permissions_text(channel_id, lacking)
        )
    if was_refused_lately(server.guild_id, UPLOADS_LIMITED):
        states.append(
            _("⚠️ Discord has lately limited uploads in this server, so my pictures come as text.")
        )
    choices = await server_choices.of(request.context, server.guild_id)
    states += [
        warnings.about_channels(request, choices),
        await warnings.about_threads(request, choices),
        warnings.about_challenge_role(request, choices),
        warnings.about_champion_role(request, choices),
        await night_text(request, night) if night else None,
    ]
    schedule = await schedule_screen(request, server)
    text, rows = lines(*dict.fromkeys(states), schedule.text), schedule.rows
    if low := (await moderation.unlikely(request.context, server.guild_id)).in_all:
        text, rows = lines(text, low_scores_text(low)), [*rows, [low_scores_button()]]
    await request.reply.private(replace(schedule, text=text, rows=rows))
