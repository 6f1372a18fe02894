"""Keeping public games to the channels that a server has chosen for them."""

from bot.interactions.request import Request
from seabattle.community import server_choices
from seabattle.language import either
from seabattle.model import ServerChoices


def game_channels(request: Request, choices: ServerChoices) -> list[int]:
    """Without those deleted since, so that losing the last one opens every channel again."""
    guild_id, channels = request.place.guild_id, request.app.channels
    return [one for one in choices.game_channels if not channels.is_deleted(guild_id, one)]


async def game_channels_elsewhere(request: Request) -> str | None:
    """Links to the channels for public games, unless a public game can be played here."""
    choices = await server_choices.of(request.context, request.place.server_id)
    chosen = game_channels(request, choices)
    parent_id = getattr(request.interaction.channel, "parent_id", None)
    if not chosen or request.place.channel_id in chosen or parent_id in chosen:
        return None
    return either([f"<#{channel_id}>" for channel_id in chosen])
