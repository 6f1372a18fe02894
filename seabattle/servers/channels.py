"""Keeping public games to the channels that a server has chosen for them."""

from seabattle.language import either
from seabattle.model import Place
from seabattle.runtime.context import Context
from seabattle.servers import server_choices
from seabattle.servers.server_choices import ServerChoices


def game_channels(context: Context, guild_id: int, chosen: ServerChoices) -> list[int]:
    """The chosen channels that still exist. Once the last is deleted, any channel will do."""
    return [one for one in chosen.game_channels if not context.venue.is_deleted(guild_id, one)]


async def channels_instead(context: Context, place: Place) -> str | None:
    """Name the channels where public games belong, or return None if they may be played here."""
    if place.server_id is None:
        return None
    async with context.database.read() as connection:
        chosen = await server_choices.load_choices(connection, place.server_id)
    allowed = game_channels(context, place.server_id, chosen)
    parent_id = place.parent_id or context.venue.parent_of(place.channel_id)
    if not allowed or place.channel_id in allowed or parent_id in allowed:
        return None
    return either([context.venue.mention(one) for one in allowed])
