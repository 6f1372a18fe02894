from datetime import date, timedelta

from sqlalchemy import delete

from seabattle.storage.database import Connection
from seabattle.storage.tables import posts

KEEP_POSTS = timedelta(days=7)


async def forget_posts(connection: Connection, before: date) -> None:
    await connection.execute(delete(posts).where(posts.c.day < before))
