"""What a member may do from the touch board, where no channel proves that they belong.

Asking from a channel proves that a member can see it. That opens the one game or event that they
asked about, for a day. The server's other events open only once the venue has vouched for them.
"""

import asyncio
from collections.abc import Iterable, MutableMapping
from datetime import timedelta
from itertools import compress

from sqlalchemy import bindparam, select

from seabattle.db.database import upsert
from seabattle.language import phrase
from seabattle.members.tables import watchers
from seabattle.model import HeldUp, Place, Subject
from seabattle.model.refusals import NotNow, NotYours, SomeoneElses
from seabattle.runtime import hooks
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context, PerContext

WATCH_FOR = timedelta(days=1)
TRUSTED_SECONDS = 60
"""How long a member who was seen in a channel is taken to be there still."""
_SEEN = PerContext[MutableMapping[tuple[int, int], bool]](lambda: expiring(TRUSTED_SECONDS))
"""By channel and member: whether they could see it."""
_VISIBLE = PerContext[MutableMapping[tuple[int, int], bool]](lambda: expiring(TRUSTED_SECONDS))
"""The same for channels that they have not acted in, where a doubt means no."""
_ALLOWED_UNTIL = select(watchers.c.until).filter_by(
    user_id=bindparam("user"), subject=bindparam("subject")
)


async def allow(context: Context, user_id: int, place: Place, subject: Subject) -> None:
    """Let a member follow on the page a game or event that they have seen in this channel."""
    row = {"user_id": user_id, "subject": str(subject), "guild_id": place.guild_id}
    async with context.database.write() as connection:
        await upsert(connection, watchers, **row, until=context.now() + WATCH_FOR)


async def require_allowed(context: Context, user_id: int, *subjects: Subject) -> None:
    """Refuse a member who takes no part in any of these, nor has been allowed to follow one."""
    for subject in subjects:
        key = {"user": user_id, "subject": str(subject)}
        row = await context.database.row_by_key(_ALLOWED_UNTIL, key)
        if row and row["until"] > context.now():
            return
    async with context.database.read() as connection:
        if not any(await hooks.TAKES_PART.run(connection, user_id, subjects)):
            raise SomeoneElses


def note_seen(context: Context, place: Place, user_id: int) -> None:
    """Record that a member has just acted in a channel, which spares asking if they can see it."""
    _SEEN.of(context)[place.channel_id, user_id] = True


async def is_shut_out(context: Context, place: Place, user_id: int) -> bool:
    """Whether a member has left a channel's server, is banned, or can no longer see the channel."""
    if not place.server_id:
        return False
    seen, key = _SEEN.of(context), (place.channel_id, user_id)
    if (can_see := seen.get(key)) is None:
        seen[key] = can_see = not await context.venue.has_left(
            place.guild_id, user_id, place.channel_id
        )
    return not can_see


async def shut_out(context: Context, place: Place, user_ids: Iterable[int]) -> list[int]:
    """Those of these members of whom `is_shut_out` is true."""
    ids = list(user_ids)
    return list(
        compress(ids, await asyncio.gather(*(is_shut_out(context, place, one) for one in ids)))
    )


async def require_in_channel(context: Context, place: Place, user_id: int) -> None:
    """Refuse a member who is shut out. Call it whenever a server's game or table is at stake."""
    if await is_shut_out(context, place, user_id):
        raise NotYours(phrase("That belongs to a channel that you can no longer see."))


async def can_see(context: Context, place: Place, user_id: int, came_from: Place) -> bool:
    """Whether a member whose page was opened from one channel can see this one in its server."""
    if place == came_from:
        return not await is_shut_out(context, place, user_id)
    if place.server_id is None or place.server_id != came_from.server_id:
        return False
    visible, key = _VISIBLE.of(context), (place.channel_id, user_id)
    if (is_visible := visible.get(key)) is None:
        try:
            found = await context.venue.find_member(place, user_id)
        except HeldUp:
            return False
        visible[key] = is_visible = bool(found and found.can_see)
    return is_visible


async def require_may_post(context: Context, place: Place, user_id: int) -> None:
    """Refuse to post for a member on the page, unless a command of theirs could have done it."""
    if not (place.has_bot and place.channel_id and await context.venue.may_post(place)):
        raise CannotPost
    await require_may_command(context, place, user_id)


async def require_may_command(context: Context, place: Place, user_id: int) -> None:
    """Refuse a member on the page who could not send a command in a channel that has the bot."""
    require_page_on(context, place)
    if place.server_id and place.has_bot:
        found = await context.venue.find_member(place, user_id)
        if not (found and found.can_post):
            raise NotYours(
                phrase(
                    "You can't use commands in the channel that you opened this page from. "
                    "Open it from one where you can."
                )
            )


def require_page_on(context: Context, place: Place) -> None:
    """Refuse to begin or post anything from the page in a server that has switched it off."""
    if not context.offers_touch_board(place.guild_id):
        raise NotNow(phrase("The touch board is switched off. The buttons still work."))


class CannotPost(NotNow):
    def __init__(self) -> None:
        super().__init__(
            phrase(
                "I can't post in the channel that you opened this page from. "
                "Open it from another, or do this in Discord."
            )
        )
