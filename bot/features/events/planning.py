"""What opening a tournament, an arena or a raid has in common: its channel, and its start."""

from collections.abc import Sequence
from datetime import datetime

from seabattle.features.events import opening
from seabattle.language import _, phrase
from seabattle.model.refusals import NotNow
from seabattle.servers import zones
from seabattle.times.typed_starts import describe_start, read_start, start_text

from ...delivery import permissions
from ...interactions.access import why_cannot_post
from ...interactions.commands import Choice
from ...interactions.request import Answered, Request
from ...screens.controls import Control
from ...screens.screen import Button, Screen


async def suggest_starts(request: Request, text: str) -> list[Choice]:
    """Each way in which the text can be read, so that it is seen before it is sent."""
    now, zone = request.context.now(), await _zone(request)
    readings = read_start(text, now, zone) if text.strip() else []
    return [Choice(name=describe_start(at, now, zone), value=start_text(at)) for at in readings]


async def ask_which_start(request: Request, readings: Sequence[datetime], control: Control) -> None:
    """Ask with a button for each reading. Each has this id, with its start as the detail."""
    now, zone = request.context.now(), await _zone(request)
    rows = [
        [Button(describe_start(at, now, zone)[:80], control._replace(detail=start_text(at)))]
        for at in readings[:5]
    ]
    await request.reply.private(Screen(_("When does it start?"), rows))


async def require_posting(request: Request) -> None:
    """Refuse unless the bot can post here unprompted, as it must to keep an event going."""
    opening.require_server(request.place)
    if problem := await why_cannot_post(request, request.place.channel_id):
        await request.reply.private(problem)
        raise Answered
    if lacking := permissions.blocking(
        request.interaction.app_permissions, request.interaction.channel
    ):
        raise NotNow(
            phrase(
                "I lack **{permission}** here, so I couldn't run that. "
                "Ask an admin to grant it, or use another channel.",
                permission=lacking[0].name,
            )
        )


async def _zone(request: Request) -> str | None:
    return await zones.look_up(request.context, request.place.home_id)
