"""What a member can do under Play someone, from one place."""

from typing import NamedTuple

from seabattle.engine import Rules
from seabattle.features.private_duel import cross_server, finding, offers
from seabattle.model import Place
from seabattle.runtime.context import Context


class Choices(NamedTuple):
    rules: Rules
    fleets_left: int
    plays_other_servers: bool | None
    """Whether the member has agreed to, or None if this server's managers have switched it off."""
    can_invite: bool


async def look(context: Context, user_id: int, place: Place) -> Choices:
    async with context.database.read() as connection:
        left = len(await finding.rules_left(connection, user_id))
    is_allowed = await cross_server.is_allowed_in(context, place.home_id)
    return Choices(
        await offers.usual_rules(context, user_id),
        left,
        await cross_server.has_agreed(context, user_id) if is_allowed else None,
        can_invite=context.offers_touch_board(place.guild_id),
    )
