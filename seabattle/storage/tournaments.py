"""Loading and changing tournaments."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, case, delete, insert, literal, or_, select, update

from seabattle.engine import RuleSet, rules_for
from seabattle.model import Ending, Member, Pace, Place
from seabattle.model.brackets import Spot
from seabattle.model.posts import KeptPost, PostKey, PostKind
from seabattle.model.tournaments import OPEN_STAGES, Entrant, Fixture, Stage, Tournament
from seabattle.storage import posts
from seabattle.storage.database import Connection, insert_once, upsert
from seabattle.storage.drivers import writer
from seabattle.storage.tables import Instant, duelists, games, players, tournaments
from seabattle.storage.tables import tournament_entrants as entrants
from seabattle.storage.tables import tournament_organisers as organisers
from seabattle.storage.tables import tournament_pairings as pairings

_STORED_AS_THEY_ARE = (
    "id",
    "closes_at",
    "starts_itself",
    "size",
    "changes",
    "blocked_since",
    "version",
)
_WITH_ORGANISER = tournaments.outerjoin(organisers, organisers.c.tournament_id == tournaments.c.id)


async def load(connection: Connection, tournament_id: int) -> Tournament | None:
    query = select(tournaments, organisers.c.user_id, organisers.c.name)
    query = query.select_from(_WITH_ORGANISER).where(tournaments.c.id == tournament_id)
    row = (await connection.execute(query)).first()
    if row is None:
        return None
    place = Place(row.guild_id, row.channel_id)
    fixtures, winners = await _pairings(connection, tournament_id, place)
    post, news = [
        await posts.load(connection, key := PostKey(kind, tournament_id, row.guild_id))
        or KeptPost(key, place)
        for kind in (PostKind.TOURNAMENT, PostKind.TOURNAMENT_NEWS)
    ]
    return Tournament(
        place=place,
        rules=rules_for(RuleSet(row.rule_set), salvo=row.salvo),
        pace=Pace(row.pace),
        stage=Stage(row.stage),
        message_id=post.message_id or None,
        post_tried_at=post.tried_at if post.message_id is None else None,
        news_tried_at=news.tried_at,
        news_sent=news.message_id is not None,
        organiser=Member(row.user_id, row.name) if row.user_id else None,
        entrants=await _entrants(connection, tournament_id),
        unanswered=bool(row.unanswered),
        is_night=bool(row.is_night),
        fixtures=fixtures,
        winners=winners,
        **{name: getattr(row, name) for name in _STORED_AS_THEY_ARE},
    )


async def add(
    connection: Connection,
    tournament_id: int,
    place: Place,
    organiser: Member | None,
    **values: Any,
) -> None:
    await connection.execute(insert(tournaments), {"id": tournament_id} | place._asdict() | values)
    if organiser:
        who = {"guild_id": place.guild_id, "user_id": organiser.id, "name": organiser.name}
        await connection.execute(insert(organisers), {"tournament_id": tournament_id} | who)


async def note(connection: Connection, tournament_id: int, **values: Any) -> None:
    await connection.execute(
        update(tournaments).where(tournaments.c.id == tournament_id).values(values)
    )


async def open_in(connection: Connection, guild_id: int) -> list[tuple[Place, int | None]]:
    """The channel and the organiser's id of each of a server's open tournaments."""
    query = select(tournaments.c.channel_id, organisers.c.user_id).select_from(_WITH_ORGANISER)
    query = query.where(tournaments.c.guild_id == guild_id, tournaments.c.stage.in_(OPEN_STAGES))
    rows = await connection.execute(query)
    return [(Place(guild_id, channel_id), user_id) for channel_id, user_id in rows]


async def open_at(connection: Connection, place: Place) -> list[Tournament]:
    """A channel's open tournaments, in the order that their sign-ups close."""
    query = select(tournaments.c.id).filter_by(**place._asdict()).order_by(tournaments.c.closes_at)
    ids = await connection.scalars(query.where(tournaments.c.stage.in_(OPEN_STAGES)))
    return [found for one in list(ids) if (found := await load(connection, one))]


async def organised_by(connection: Connection, user_id: int) -> list[int]:
    """The ids of a member's open tournaments."""
    query = select(tournaments.c.id).select_from(_WITH_ORGANISER)
    is_open = tournaments.c.stage.in_(OPEN_STAGES)
    return list(await connection.scalars(query.where(organisers.c.user_id == user_id, is_open)))


# Entrants


async def add_entrant(connection: Connection, tournament: Tournament, member: Member) -> None:
    numbers = select(entrants.c.number).where(entrants.c.tournament_id == tournament.id)
    await insert_once(
        connection,
        entrants,
        tournament_id=tournament.id,
        guild_id=tournament.place.guild_id,
        user_id=member.id,
        name=member.name,
        number=max(await connection.scalars(numbers), default=0) + 1,
    )


async def drop_entrant(connection: Connection, tournament_id: int, user_id: int) -> None:
    await connection.execute(
        delete(entrants).where(
            entrants.c.tournament_id == tournament_id, entrants.c.user_id == user_id
        )
    )


async def withdraw(connection: Connection, tournament_id: int, user_id: int) -> None:
    own = update(entrants).filter_by(tournament_id=tournament_id, user_id=user_id)
    await connection.execute(own.values(has_withdrawn=True))


async def ratings(connection: Connection, tournament: Tournament) -> dict[int, float]:
    """The entrants' ratings in its server and rule set, by member id, for those who have one."""
    query = select(duelists.c.user_id, duelists.c.rating).where(
        duelists.c.guild_id == tournament.place.guild_id,
        duelists.c.user_id.in_([one.member.id for one in tournament.entrants]),
        duelists.c.rule_set == tournament.rules.rule_set.value,
    )
    return dict((await connection.execute(query)).all())


async def set_seeds(connection: Connection, tournament_id: int, best_first: Sequence[int]) -> None:
    seeds = {user_id: seed for seed, user_id in enumerate(best_first, 1)}
    await connection.execute(
        update(entrants)
        .where(entrants.c.tournament_id == tournament_id)
        .values(seed=case(seeds, value=entrants.c.user_id))
    )


# Pairings


async def add_game(
    connection: Connection, tournament: Tournament, spot: Spot, game_id: int
) -> bool:
    """Give a pairing its game. Returns False, writing nothing, if the pairing has a row already."""
    return await insert_once(connection, pairings, **_pairing(tournament, spot), game_id=game_id)


async def set_winner(connection: Connection, tournament: Tournament, spot: Spot, seed: int) -> None:
    await upsert(connection, pairings, **_pairing(tournament, spot), winner=seed)


# Scheduling background work


async def wake(connection: Connection, tournament_id: int, now: datetime) -> None:
    await _wake(connection, tournaments.c.id == tournament_id, now)


async def wake_for_game(connection: Connection, match_id: int, now: datetime) -> None:
    its_own = select(games.c.tournament_id).where(games.c.id == match_id)
    await _wake(connection, tournaments.c.id.in_(its_own), now)


async def wake_all_naming(connection: Connection, user_id: int, now: datetime) -> None:
    named = (
        tournaments.c.id.in_(select(table.c.tournament_id).where(table.c.user_id == user_id))
        for table in (entrants, organisers)
    )
    is_named = or_(*named)
    await _wake(connection, is_named, now)
    news = posts.about(PostKind.TOURNAMENT_NEWS, select(tournaments.c.id).where(is_named))
    await posts.request_edit(connection, news, now)


async def wake_all_open_in(connection: Connection, guild_id: int, now: datetime) -> None:
    is_open = tournaments.c.stage.in_(OPEN_STAGES)
    await _wake(connection, is_open & (tournaments.c.guild_id == guild_id), now)


async def note_change(connection: Connection, tournament_id: int) -> None:
    """Tell the feed, so that pages and panels follow."""
    raised = (
        update(tournaments).filter_by(id=tournament_id).values(version=tournaments.c.version + 1)
    )
    for version in await connection.scalars(raised.returning(tournaments.c.version)):
        writer.note_change(connection, tournament_id, version)


async def schedule_next_check(
    connection: Connection, seen: Tournament, until: datetime | None, now: datetime
) -> None:
    """Set when a tournament is next due. That is now, if it has changed since it was `seen`."""
    is_unchanged = tournaments.c.changes == seen.changes
    wake_at = case((is_unchanged, literal(until, Instant)), else_=literal(now, Instant))
    await note(connection, seen.id, wake_at=wake_at)


async def _wake(connection: Connection, which: ColumnElement[bool], now: datetime) -> None:
    await connection.execute(
        update(tournaments).where(which).values(wake_at=now, changes=tournaments.c.changes + 1)
    )


def _pairing(tournament: Tournament, spot: Spot) -> dict[str, int]:
    return {"tournament_id": tournament.id, "guild_id": tournament.place.guild_id} | spot._asdict()


async def _entrants(connection: Connection, tournament_id: int) -> tuple[Entrant, ...]:
    query = (
        select(
            entrants.c.user_id,
            entrants.c.name,
            entrants.c.seed,
            entrants.c.has_withdrawn,
            players.c.pings,
        )
        .outerjoin(players, players.c.user_id == entrants.c.user_id)
        .where(entrants.c.tournament_id == tournament_id)
        .order_by(entrants.c.number)
    )
    return tuple(
        Entrant(Member(user_id, name), seed, pings is not False, bool(has_withdrawn))
        for user_id, name, seed, has_withdrawn, pings in await connection.execute(query)
    )


async def _pairings(
    connection: Connection, tournament_id: int, home: Place
) -> tuple[dict[Spot, Fixture], dict[Spot, int]]:
    of_game = (games.c.channel_id, games.c.message_id, games.c.ending, games.c.winner.label("side"))
    query = (
        select(pairings, *of_game, games.c.quiet, (games.c.shots != "").label("has_shots"))
        .outerjoin(games, games.c.id == pairings.c.game_id)
        .where(pairings.c.tournament_id == tournament_id)
        .order_by(pairings.c.round_of.desc(), pairings.c.slot)
    )
    fixtures, winners = {}, {}
    for row in await connection.execute(query):
        spot = Spot(row.round_of, row.slot)
        if row.game_id:
            # A game whose row has gone counts as void.
            ending = Ending.VOIDED if row.channel_id is None else row.ending
            place = Place(home.guild_id, row.channel_id or home.channel_id)
            fixtures[spot] = Fixture(
                row.game_id,
                place,
                row.message_id,
                ending,
                row.side,
                bool(row.has_shots),
                bool(row.quiet),
            )
        if row.winner is not None:
            winners[spot] = row.winner
    return fixtures, winners
