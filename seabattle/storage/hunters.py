"""The members in an open hunt: who started it, who has had a go, and how they stand."""

from sqlalchemy import ColumnElement, and_, delete, exists, func, select, union, update

from seabattle.model import Member
from seabattle.model.hunts import Hunt, HuntScore, Starter, Tally
from seabattle.storage.database import Connection, insert_once, upsert
from seabattle.storage.tables import exclusions, hunt_starters, hunters, hunts, players, spent_hunts

_WITH_SETTINGS = hunters.outerjoin(players, players.c.user_id == hunters.c.user_id)


async def put_starter(connection: Connection, starter: Starter) -> None:
    await upsert(connection, hunt_starters, **starter._asdict())


async def starter_of(connection: Connection, hunt_id: int) -> Starter | None:
    """The member who started a hunt, or None once they have deleted their data."""
    return await _starter(connection, hunt_starters.c.hunt_id == hunt_id)


async def starter_placing(connection: Connection, user_id: int, game_id: int) -> Starter | None:
    return await _starter(
        connection, hunt_starters.c.user_id == user_id, hunt_starters.c.game_id == game_id
    )


async def _starter(connection: Connection, *where: ColumnElement[bool]) -> Starter | None:
    row = (await connection.execute(select(hunt_starters).where(*where))).first()
    return Starter(**row._asdict()) if row else None


async def put(connection: Connection, hunt: Hunt, member: Member, game_id: int) -> None:
    await upsert(
        connection,
        hunters,
        hunt_id=hunt.id,
        user_id=member.id,
        guild_id=hunt.place.guild_id,
        name=member.name,
        game_id=game_id,
    )


async def go_of(connection: Connection, hunt_id: int, user_id: int) -> int | None:
    query = select(hunters.c.game_id).where(
        hunters.c.hunt_id == hunt_id, hunters.c.user_id == user_id
    )
    game_id: int | None = await connection.scalar(query)
    return game_id


async def hunt_of(connection: Connection, user_id: int, game_id: int) -> int | None:
    """The id of the hunt that a game is an attempt at, or None if its server's data is deleted."""
    query = select(hunters.c.hunt_id).where(
        hunters.c.user_id == user_id, hunters.c.game_id == game_id
    )
    hunt_id: int | None = await connection.scalar(query)
    return hunt_id


async def set_score(connection: Connection, hunt_id: int, user_id: int, shots: int) -> None:
    own = and_(hunters.c.hunt_id == hunt_id, hunters.c.user_id == user_id)
    await connection.execute(update(hunters).where(own).values(shots=shots))


async def best_scores(connection: Connection, hunt_id: int, most: int) -> list[HuntScore]:
    query = (
        select(func.rank().over(order_by=hunters.c.shots), hunters.c.name, hunters.c.shots)
        .select_from(_WITH_SETTINGS)
        .where(_is_listed_in(hunt_id), hunters.c.shots.is_not(None))
        .order_by(hunters.c.shots, hunters.c.game_id)
        .limit(most)
    )
    return [HuntScore(*row) for row in await connection.execute(query)]


async def tally(connection: Connection, hunt_id: int, fewest_shots: int) -> Tally:
    shots = hunters.c.shots
    query = select(func.count(), func.count(shots), func.count().filter(shots == fewest_shots))
    query = query.select_from(_WITH_SETTINGS).where(_is_listed_in(hunt_id))
    return Tally(*(await connection.execute(query)).one())


async def place_of(connection: Connection, hunt_id: int, shots: int) -> tuple[int, int]:
    """The place that a score takes, and how many have finished."""
    query = select(func.count().filter(hunters.c.shots < shots), func.count(hunters.c.shots))
    query = query.select_from(_WITH_SETTINGS).where(_is_listed_in(hunt_id))
    better, finished = (await connection.execute(query)).one()
    return better + 1, finished


def _is_listed_in(hunt_id: int) -> ColumnElement[bool]:
    """A condition for a hunt's members, without those who opted out or whom its server excluded."""
    is_excluded = exists().where(
        exclusions.c.guild_id == hunters.c.guild_id, exclusions.c.user_id == hunters.c.user_id
    )
    return and_(hunters.c.hunt_id == hunt_id, players.c.listed.is_not(False), ~is_excluded)


async def is_listed(connection: Connection, hunt_id: int, user_id: int) -> bool:
    query = select(hunters.c.user_id).select_from(_WITH_SETTINGS)
    query = query.where(_is_listed_in(hunt_id), hunters.c.user_id == user_id)
    return await connection.scalar(query) is not None


async def hunts_joined(connection: Connection, guild_id: int, user_id: int) -> list[int]:
    query = select(hunters.c.hunt_id).filter_by(guild_id=guild_id, user_id=user_id)
    return list(await connection.scalars(query))


async def hunts_known_to(
    connection: Connection, user_id: int, *, only_open: bool = False
) -> list[int]:
    """The hunts whose fleet a member has hunted or hidden. No other hunt's post names them."""
    known = union(
        select(hunters.c.hunt_id).where(hunters.c.user_id == user_id),
        select(hunt_starters.c.hunt_id).where(
            hunt_starters.c.user_id == user_id, hunt_starters.c.game_id.is_not(None)
        ),
    )
    query = select(hunts.c.id).where(hunts.c.id.in_(known))
    if only_open:
        query = query.where(hunts.c.closed_at.is_(None))
    return list(await connection.scalars(query))


async def mark_spent(connection: Connection, hunt_id: int, mark: str) -> None:
    await insert_once(connection, spent_hunts, hunt_id=hunt_id, mark=mark)


async def is_spent(connection: Connection, hunt_id: int, mark: str) -> bool:
    query = select(spent_hunts).where(spent_hunts.c.hunt_id == hunt_id, spent_hunts.c.mark == mark)
    return (await connection.execute(query)).first() is not None


async def forget_spent(connection: Connection) -> None:
    """Delete the marks that bar a second attempt, for hunts that have closed."""
    is_open = select(hunts).where(hunts.c.id == spent_hunts.c.hunt_id, hunts.c.closed_at.is_(None))
    await connection.execute(delete(spent_hunts).where(~is_open.exists()))
