"""What members do with a tournament: open it, join, leave, start it and call it off."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from seabattle.community.tournaments.records import load_in
from seabattle.engine import Rules
from seabattle.language import Phrase, phrase, plural_phrase
from seabattle.model import Member, Pace, Place
from seabattle.model.posts import PostKey, PostKind
from seabattle.model.ratings import Rating
from seabattle.model.refusals import LimitReached, NotNow, NotYours
from seabattle.model.tournaments import FEWEST_ENTRANTS, MOST_ENTRANTS, Stage, Tournament
from seabattle.sessions.channel_policy import channels_instead
from seabattle.sessions.context import Context
from seabattle.storage import due, players, posts, servers, tournaments
from seabattle.storage.database import Connection
from seabattle.times.typed_starts import parse_start

MOST_OPEN_EACH, MOST_OPEN_IN_A_SERVER = 2, 5
LAPSES_AFTER = {Pace.LIVE: timedelta(days=1), Pace.DAILY: timedelta(days=7)}

_ID_BITS = 53
"""Ids are random, so that no old button matches a new one, and fit a JSON number exactly."""


class TooMany(LimitReached):
    def __init__(self, text: Phrase, places: list[Place]) -> None:
        super().__init__(text)
        self.places = places
        """The channels of the open tournaments that fill the limit."""


async def create(
    context: Context, organiser: Member, place: Place, rules: Rules, pace: Pace, starts: str | None
) -> Tournament:
    """Open a tournament for sign-up. If the caller does not post it shortly, the scheduler will.

    `starts` is as it was typed.
    """
    require_server(place)
    if channels := await channels_instead(context, place):
        raise NotNow(
            phrase(
                "In this server, tournaments are played in {channels}. Go there.", channels=channels
            )
        )
    now, new_id = context.now(), context.rng.getrandbits(_ID_BITS)
    async with context.database.write([organiser.id]) as connection:
        zone = (await servers.load(connection, place.guild_id)).timezone
        closes_at = parse_start(starts, now, zone) if starts else now + LAPSES_AFTER[pace]
        await _check_limits(connection, organiser.id, place.guild_id)
        await players.remember_in(connection, place, organiser)
        await tournaments.add(
            connection,
            new_id,
            place,
            organiser,
            rule_set=rules.rule_set.value,
            salvo=rules.salvo,
            pace=pace.value,
            stage=Stage.SIGN_UP.value,
            closes_at=closes_at,
            starts_itself=bool(starts),
            wake_at=now + due.LEASE,
        )
        key = PostKey(PostKind.TOURNAMENT, new_id, place.guild_id)
        await posts.put(connection, key, place, tried_at=now)
        return await load_in(connection, new_id)


async def join(context: Context, tournament_id: int, member: Member) -> None:
    async with _changing(context, tournament_id, member.id) as (connection, tournament):
        _require_sign_up(tournament)
        if tournament.entrant(member.id):
            raise NotNow(phrase("You have joined already."))
        if len(tournament.entrants) >= MOST_ENTRANTS:
            raise LimitReached(phrase("This tournament is full. A place opens if someone leaves."))
        await tournaments.add_entrant(connection, tournament, member)
        await players.remember_in(connection, tournament.place, member)


async def leave(context: Context, tournament_id: int, user_id: int) -> None:
    async with _changing(context, tournament_id, user_id) as (connection, tournament):
        if not tournament.entrant(user_id):
            raise NotNow(phrase("You aren't in this tournament."))
        if tournament.stage is Stage.RUNNING:
            raise NotNow(phrase("This tournament has started. To leave it, resign your game."))
        require_open(tournament)
        await tournaments.drop_entrant(connection, tournament_id, user_id)


async def start(context: Context, tournament_id: int, user_id: int, *, is_manager: bool) -> None:
    async with _changing(context, tournament_id, user_id) as (connection, tournament):
        require_in_charge(tournament, user_id, is_manager=is_manager)
        _require_sign_up(tournament)
        if len(tournament.entrants) < FEWEST_ENTRANTS:
            raise NotNow(
                plural_phrase(
                    "A tournament needs {count} more player. Wait for them to join.",
                    "A tournament needs {count} more players. Wait for them to join.",
                    FEWEST_ENTRANTS - len(tournament.entrants),
                )
            )
        await _seed(connection, tournament)


async def call_off(context: Context, tournament_id: int, user_id: int, *, is_manager: bool) -> None:
    """Call off a tournament. Its open games are voided when `advance_tournament` next runs."""
    async with _changing(context, tournament_id, user_id) as (connection, tournament):
        require_in_charge(tournament, user_id, is_manager=is_manager)
        require_open(tournament)
        await tournaments.note(connection, tournament_id, stage=Stage.CALLED_OFF.value)


async def close_if_due(context: Context, seen: Tournament) -> None:
    """End sign-up if its time has come: start the tournament, or end it as lapsed or too small."""
    if not (_is_due(seen, context.now()) and context.uptime.clock.trusts_the_date):
        return
    async with context.database.write() as connection:
        tournament = await load_in(connection, seen.id)
        if not _is_due(tournament, context.now()):
            return
        if tournament.starts_itself and len(tournament.entrants) >= FEWEST_ENTRANTS:
            await _seed(connection, tournament)
        else:
            stage = Stage.TOO_FEW if tournament.starts_itself else Stage.LAPSED
            await tournaments.note(connection, tournament.id, stage=stage.value)


def require_server(place: Place) -> None:
    if place.server_id is None:
        raise NotNow(
            phrase(
                "A tournament needs a server that has added the bot. Open it in one, "
                "or ask a server's admin to add me."
            )
        )


def require_in_charge(tournament: Tournament, user_id: int, *, is_manager: bool) -> None:
    if not (is_manager or (tournament.organiser and tournament.organiser.id == user_id)):
        raise NotYours(
            phrase("Only its organiser, or a member with **Manage Server**, can do that.")
        )


def require_open(tournament: Tournament) -> None:
    if not tournament.is_open:
        raise NotNow(phrase("This tournament is over."))


def _require_sign_up(tournament: Tournament) -> None:
    require_open(tournament)
    if tournament.stage is Stage.RUNNING:
        raise NotNow(phrase("This tournament has started already."))


def _is_due(tournament: Tournament, now: datetime) -> bool:
    return tournament.stage is Stage.SIGN_UP and now >= tournament.closes_at


@asynccontextmanager
async def _changing(
    context: Context, tournament_id: int, user_id: int
) -> AsyncIterator[tuple[Connection, Tournament]]:
    """Open a transaction to change a tournament, and then schedule its background work.

    That work shows the change, even if the answer to the member is lost.
    """
    async with context.database.write([user_id]) as connection:
        yield connection, await load_in(connection, tournament_id)
        await tournaments.wake(connection, tournament_id, context.now())


async def _seed(connection: Connection, tournament: Tournament) -> None:
    """Start a tournament, seeding its entrants by rating, and among equals by order of joining."""
    ratings = await tournaments.ratings(connection, tournament)
    best_first = sorted(
        (one.member.id for one in tournament.entrants),
        key=lambda user_id: -ratings.get(user_id, Rating().rating),
    )
    await tournaments.note(
        connection, tournament.id, stage=Stage.RUNNING.value, size=len(best_first)
    )
    await tournaments.set_seeds(connection, tournament.id, best_first)


async def _check_limits(connection: Connection, user_id: int, guild_id: int) -> None:
    found = await tournaments.open_in(connection, guild_id)
    own = [place for place, organiser_id in found if organiser_id == user_id]
    if len(own) >= MOST_OPEN_EACH:
        text = plural_phrase(
            "You have {count} tournament open here, which is the limit. Finish it or call it off.",
            "You have {count} tournaments open here, which is the limit. "
            "Finish one or call it off.",
            MOST_OPEN_EACH,
        )
        raise TooMany(text, own)
    if len(found) >= MOST_OPEN_IN_A_SERVER:
        text = plural_phrase(
            "This server has {count} tournament open, which is the limit. Wait for it to end.",
            "This server has {count} tournaments open, which is the limit. Wait for one to end.",
            MOST_OPEN_IN_A_SERVER,
        )
        raise TooMany(text, [place for place, _organiser_id in found])
