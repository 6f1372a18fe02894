"""What a member may do from the touch board, where no channel proves that they belong.

Asking from a channel proves that a member can see it. That opens the one game or event that they
asked about, for a day, and nothing else.
"""

from collections.abc import MutableMapping
from datetime import timedelta

from sqlalchemy import select

from seabattle.db.database import upsert
from seabattle.language import phrase
from seabattle.members.tables import watchers
from seabattle.model import Place, Subject
from seabattle.model.refusals import NotYours, SomeoneElses
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context, PerContext

WATCH_FOR = timedelta(days=1)

_SEEN_IN_SERVER = PerContext[MutableMapping[tuple[int, int], bool]](lambda: expiring(60))


async def allow(context: Context, user_id: int, place: Place, subject: Subject) -> None:
    """Let a member follow on the page a game or event that they have seen in this channel."""
    row = {"user_id": user_id, "subject": str(subject), "guild_id": place.guild_id}
    async with context.database.write() as connection:
        await upsert(connection, watchers, **row, until=context.now() + WATCH_FOR)


async def require_allowed(context: Context, user_id: int, *subjects: Subject) -> None:
    """Refuse a member who has not been allowed to follow any of these."""
    query = select(watchers.c.subject).filter_by(user_id=user_id)
    query = query.where(
        watchers.c.subject.in_(map(str, subjects)), watchers.c.until > context.now()
    )
    async with context.database.read() as connection:
        if (await connection.execute(query)).first() is None:
            raise SomeoneElses


async def require_in_server(context: Context, guild_id: int, user_id: int) -> None:
    """Refuse a member who has left a server. Discord is asked at most once a minute."""
    seen = _SEEN_IN_SERVER.of(context)
    if (guild_id, user_id) not in seen:
        if await context.venue.has_left(guild_id, user_id):
            raise NotYours(phrase("This is someone else's game."))
        seen[guild_id, user_id] = True
