"""Players who came by an invitation. They have no account, and their data expires."""

from datetime import datetime, timedelta

from sqlalchemy import exists, select

from seabattle.db.database import Connection, upsert
from seabattle.features.private_duel.tables import guests
from seabattle.play.tables import games
from seabattle.privacy import deletion
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import JOBS, hourly

KEPT_FOR = timedelta(days=30)
"""How long a guest's data lasts after their latest game began."""
GUEST_SESSION_LIFE = timedelta(days=400)
"""The most that browsers allow a cookie. The session ends sooner, with the guest's data."""

_ID_BYTES = 7


def id_for(context: Context, token: str) -> int:
    """The id of the guest whose browser holds this secret. It stays the same for every seat."""
    mark = context.sign(f"guest {token}")
    return -1 - int.from_bytes(mark[:_ID_BYTES])


async def note_joined(connection: Connection, guest_id: int, now: datetime) -> None:
    await upsert(connection, guests, user_id=guest_id, joined_at=now)


async def forget_old(context: Context) -> None:
    since = context.now() - KEPT_FOR
    is_theirs = games.c.player_1 == guests.c.user_id
    has_later_game = exists().where(is_theirs, games.c.created_at > since)
    query = select(guests.c.user_id).where(guests.c.joined_at <= since, ~has_later_game)
    async with context.database.read_slowly() as connection:
        old = list(await connection.scalars(query))
    for guest_id in old:
        await deletion.erase(context, guest_id)


JOBS.append(hourly("old guests", forget_old, first_after=600))
