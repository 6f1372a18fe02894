"""Open hunts: their fleets, their time and their posts."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import delete, select, update

from seabattle.engine import Fleet, RuleSet, format_fleet, parse_fleet, rules_for
from seabattle.model import Ending, Place, PlaceKind, Timer
from seabattle.model.hunts import NO_POST, Hunt
from seabattle.model.posts import PostKey, PostKind
from seabattle.storage import games, posts, tables
from seabattle.storage.database import Connection, upsert
from seabattle.storage.tables import hunt_starters, hunters, hunts


async def put(connection: Connection, hunt: Hunt, fleet: Fleet, refresh_at: datetime) -> None:
    await upsert(
        connection,
        hunts,
        id=hunt.id,
        **hunt.place._asdict(),
        place_kind=hunt.place.kind.value,
        language=hunt.language,
        rule_set=hunt.rules.rule_set.value,
        fleet=format_fleet(fleet),
        is_hand_placed=hunt.is_hand_placed,
        minutes=hunt.minutes,
        opened_at=hunt.opened_at,
        **_columns_of(hunt.timer),
        closed_at=hunt.closed_at,
    )
    await posts.drop(connection, PostKind.HUNT, hunt.id)  # An earlier try may have been elsewhere.
    sending = {"message_id": hunt.message_id, "tried_at": hunt.opened_at, "refresh_at": refresh_at}
    await posts.put(connection, hunt.post_key, hunt.place, **sending)


async def load(connection: Connection, hunt_id: int) -> Hunt | None:
    row = (await connection.execute(select(hunts).where(hunts.c.id == hunt_id))).first()
    if row is None:
        return None
    post = await posts.load(connection, PostKey(PostKind.HUNT, hunt_id, row.guild_id))
    return Hunt(
        id=row.id,
        place=Place(row.guild_id, row.channel_id, PlaceKind(row.place_kind)),
        rules=rules_for(RuleSet(row.rule_set)),
        is_hand_placed=row.is_hand_placed,
        minutes=row.minutes,
        opened_at=row.opened_at,
        timer=Timer(row.timer_since, row.deadline, row.wake_at),
        language=row.language,
        closed_at=row.closed_at,
        message_id=post.message_id if post and (post.message_id or post.tried_at) else NO_POST,
        changes=post.changes if post else 0,
    )


async def fleet_of(connection: Connection, hunt: Hunt) -> Fleet:
    found = await connection.execute(select(hunts.c.fleet).where(hunts.c.id == hunt.id))
    return parse_fleet(found.scalar_one(), hunt.rules)


async def note(connection: Connection, hunt_id: int, **values: Any) -> None:
    await connection.execute(update(hunts).where(hunts.c.id == hunt_id).values(values))


async def drop(connection: Connection, hunt_id: int) -> None:
    """Delete a hunt and its post's row. A starter who placed the fleet is kept, to try again."""
    await connection.execute(delete(hunts).where(hunts.c.id == hunt_id))
    await posts.drop(connection, PostKind.HUNT, hunt_id)
    await connection.execute(
        delete(hunt_starters).where(
            hunt_starters.c.hunt_id == hunt_id, hunt_starters.c.game_id.is_(None)
        )
    )


async def set_timer(connection: Connection, hunt_id: int, timer: Timer) -> None:
    await note(connection, hunt_id, **_columns_of(timer))


async def close(connection: Connection, hunt_id: int, now: datetime) -> None:
    """Close a hunt and end its unfinished attempts, so none goes on once the fleet is shown."""
    await note(connection, hunt_id, closed_at=now, wake_at=None)
    game_ids = select(hunters.c.game_id).where(hunters.c.hunt_id == hunt_id)
    await games.end_unread(connection, tables.games.c.id.in_(game_ids), Ending.EXPIRED, now)


async def end_overdue(connection: Connection, now: datetime) -> None:
    """After a restore, give overdue hunts no time back: their fleets may have been shown since."""
    long_ago = datetime.fromtimestamp(0, UTC)
    overdue = update(hunts).where(hunts.c.wake_at.is_not(None), hunts.c.deadline <= now)
    await connection.execute(overdue.values(_columns_of(Timer(long_ago, long_ago, long_ago))))


async def open_started_by(connection: Connection, user_id: int, place: Place) -> list[int]:
    """A member's open hunts in a channel, without those whose post is lost."""
    query = (
        select(hunts.c.id)
        .join(hunt_starters, hunt_starters.c.hunt_id == hunts.c.id)
        .where(hunt_starters.c.user_id == user_id, hunts.c.closed_at.is_(None))
        .where(hunts.c.channel_id == place.channel_id)
    )
    found = [await load(connection, hunt_id) for hunt_id in await connection.scalars(query)]
    return [hunt.id for hunt in found if hunt and hunt.message_id != NO_POST]


async def open_in(connection: Connection, place: Place, now: datetime) -> list[int]:
    """The hunts that are posted in a channel and can still be joined, oldest first."""
    query = select(hunts.c.id).filter_by(**place._asdict()).where(hunts.c.wake_at > now)
    ids = await connection.scalars(query.order_by(hunts.c.opened_at))
    return [one for one in list(ids) if (hunt := await load(connection, one)) and hunt.message_id]


async def request_refresh(connection: Connection, hunt_ids: Iterable[int], at: datetime) -> None:
    """Ask for an edit of these hunts' posts."""
    await posts.request_edit(connection, posts.about(PostKind.HUNT, list(hunt_ids)), at)


def _columns_of(timer: Timer) -> dict[str, datetime | None]:
    return {"timer_since": timer.since, "deadline": timer.deadline, "wake_at": timer.wake_at}
