"""Members who have chosen never to meet an opponent again.

The opponent is stored only as a keyed hash. So no export reveals who they were, and they stay
blocked even after deleting their data.
"""

from sqlalchemy import delete, select, tuple_

from seabattle.db.database import Connection, insert_once
from seabattle.members.tables import blocks
from seabattle.runtime.context import Context


async def change(context: Context, user_id: int, other_id: int, *, is_blocked: bool) -> None:
    row = {"user_id": user_id, "mark": _mark(context, user_id, other_id)}
    async with context.database.write([user_id]) as connection:
        if is_blocked:
            await insert_once(connection, blocks, **row)
        else:
            await connection.execute(delete(blocks).filter_by(**row))


async def keeps_apart(context: Context, connection: Connection, one: int, other: int) -> bool:
    """Whether either of two players has blocked the other."""
    either = [(one, _mark(context, one, other)), (other, _mark(context, other, one))]
    query = select(blocks.c.user_id).where(blocks.c.user_id.in_((one, other)))
    return await connection.scalar(query.where(tuple_(*blocks.c).in_(either))) is not None


def _mark(context: Context, user_id: int, other_id: int) -> str:
    return context.sign(f"block {user_id} {other_id}")[:16].hex()
