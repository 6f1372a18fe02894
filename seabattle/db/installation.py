"""Facts about the installation as a whole."""

from sqlalchemy import Text, delete, select

from seabattle.db.database import Connection, insert_once, upsert
from seabattle.db.tables import MemberData, key, required, table

# The installation's secret, a digest of the commands last registered, and a mark left by a restore.
installation = table(
    "installation", key("key", Text), required("value", Text), member_data=MemberData.NONE
)


async def get(connection: Connection, key: str) -> str | None:
    value: str | None = await connection.scalar(
        select(installation.c.value).where(installation.c.key == key)
    )
    return value


async def put(connection: Connection, key: str, value: str) -> None:
    await upsert(connection, installation, key=key, value=value)


async def keep_first(connection: Connection, key: str, value: str) -> str:
    """Store a value unless the key has one already, and return the key's value."""
    await insert_once(connection, installation, key=key, value=value)
    return await get(connection, key) or value


async def take(connection: Connection, key: str) -> bool:
    """Delete a key, and say whether it was there."""
    return (await connection.execute(delete(installation).filter_by(key=key))).rowcount > 0
