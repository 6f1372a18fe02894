"""What members do with a tournament: open it, join, leave, start it and call it off."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from itertools import compress

from seabattle.community.tournaments import records
from seabattle.community.tournaments.records import load_in
from seabattle.engine import Rules, RuleSet
from seabattle.language import Phrase, phrase, plural_phrase
from seabattle.model import Ending, Member, Pace, Place
from seabattle.model.nights import LATEST_START
from seabattle.model.posts import PostKey, PostKind
from seabattle.model.ratings import Rating
from seabattle.model.refusals import LimitReached, NotNow, NotYours
from seabattle.model.tournaments import FEWEST_ENTRANTS, MOST_ENTRANTS, Stage, Tournament
from seabattle.sessions import lobby, matches
from seabattle.sessions.channel_policy import channels_instead
from seabattle.sessions.context import Context
from seabattle.storage import due, players, posts, servers, tournaments, traces
from seabattle.storage.database import Connection
from seabattle.storage.traces import Trace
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
    context: Context,
    organiser: Member,
    place: Place,
    rules: Rules,
    pace: Pace,
    starts: str | None,
    *,
    unanswered: bool = False,
) -> Tournament:
    """Open a tournament for sign-up. If the caller does not post it shortly, the scheduler will.

    `starts` is as it was typed. While it is `unanswered`, until `note_answered`, the same request
    again gives the same tournament.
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
        terms = {"rule_set": rules.rule_set.value, "salvo": rules.salvo, "pace": pace.value}
        timing = {"closes_at": closes_at, "starts_itself": bool(starts)}
        if earlier := await _unanswered(connection, organiser.id, place, rules, pace):
            await tournaments.note(connection, earlier.id, **timing)
            await tournaments.wake(connection, earlier.id, now)
            return await load_in(connection, earlier.id)
        await _check_limits(connection, organiser.id, place.guild_id)
        await players.remember_in(connection, place, organiser)
        await tournaments.add(
            connection,
            new_id,
            place,
            organiser,
            **terms,
            **timing,
            stage=Stage.SIGN_UP.value,
            unanswered=unanswered,
            wake_at=now + due.LEASE,
        )
        key = PostKey(PostKind.TOURNAMENT, new_id, place.guild_id)
        await posts.put(connection, key, place, tried_at=now)
        return await load_in(connection, new_id)


async def add_for_a_night(
    context: Context, connection: Connection, place: Place, start: datetime
) -> PostKey:
    """Store a weekly night's tournament, which has no organiser. Returns the key of its post."""
    new_id = context.rng.getrandbits(_ID_BITS)
    terms = {"rule_set": RuleSet.CLASSIC.value, "salvo": False, "pace": Pace.LIVE.value}
    timing = {"closes_at": start, "starts_itself": True, "wake_at": context.now() + due.LEASE}
    await tournaments.add(
        connection, new_id, place, None, **terms, **timing, stage=Stage.SIGN_UP.value, is_night=True
    )
    return PostKey(PostKind.TOURNAMENT, new_id, place.guild_id)


async def note_answered(context: Context, tournament_id: int) -> None:
    await records.note(context, tournament_id, unanswered=None)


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
    """Take a member off the sign-up. Once it has started, they must `withdraw` instead."""
    async with _changing(context, tournament_id, user_id) as (connection, tournament):
        require_entrant(tournament, user_id)
        _require_sign_up(tournament)
        await tournaments.drop_entrant(connection, tournament_id, user_id)


async def remove(
    context: Context, tournament_id: int, user_id: int, entrant_id: int, *, is_manager: bool
) -> None:
    """Take someone else off the sign-up, as its organiser or a manager."""
    async with _changing(context, tournament_id, user_id) as (connection, tournament):
        require_in_charge(tournament, user_id, is_manager=is_manager)
        _require_sign_up(tournament)
        await tournaments.drop_entrant(connection, tournament_id, entrant_id)


async def withdraw(context: Context, tournament_id: int, user_id: int) -> None:
    """Take a player out of a tournament under way. Any game that they are in is resigned."""
    async with _changing(context, tournament_id, user_id) as (connection, tournament):
        require_entrant(tournament, user_id)
        require_open(tournament)
        await _resign_own_game(context, connection, tournament, user_id)
        await tournaments.withdraw(connection, tournament_id, user_id)


async def start(context: Context, tournament_id: int, user_id: int, *, is_manager: bool) -> None:
    seen = await records.load(context, tournament_id)
    require_in_charge(seen, user_id, is_manager=is_manager)
    await _drop_leavers(context, seen)
    async with _changing(context, tournament_id, user_id) as (connection, tournament):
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
    """End a tournament and void its games. A player who does so first resigns their own.

    If that, or a result just before it, decides the final, there is a champion after all.
    """
    async with _changing(context, tournament_id, user_id) as (connection, tournament):
        require_in_charge(tournament, user_id, is_manager=is_manager)
        require_open(tournament)
        await _resign_own_game(context, connection, tournament, user_id)
        await records.cut_short(context, connection, tournament_id, Stage.CALLED_OFF)


async def close_if_due(context: Context, seen: Tournament) -> None:
    """End sign-up if its time has come: start the tournament, or end it as lapsed or too small."""
    if not (_is_due(seen, context.now()) and context.uptime.clock.trusts_the_date):
        return
    if seen.starts_itself:
        await _drop_leavers(context, seen)
    async with context.database.write() as connection:
        tournament = await load_in(connection, seen.id)
        if not _is_due(tournament, context.now()):
            return
        if tournament.is_night and context.now() - tournament.closes_at > LATEST_START:
            await tournaments.note(connection, tournament.id, stage=Stage.LAPSED.value)
        elif tournament.starts_itself and len(tournament.entrants) >= FEWEST_ENTRANTS:
            await _seed(connection, tournament)
        else:
            stage = Stage.TOO_FEW if tournament.starts_itself else Stage.LAPSED
            await tournaments.note(connection, tournament.id, stage=stage.value)


def require_server(place: Place) -> None:
    if place.server_id is None:
        raise NotNow(
            phrase(
                "That needs a server that has added the bot. Open it in one, "
                "or ask a server's admin to add me."
            )
        )


def require_in_charge(tournament: Tournament, user_id: int, *, is_manager: bool) -> None:
    if not (is_manager or (tournament.organiser and tournament.organiser.id == user_id)):
        raise NotYours(
            phrase("Only its organiser, or a member with **Manage Server**, can do that.")
        )


def require_entrant(tournament: Tournament, user_id: int) -> None:
    if (entrant := tournament.entrant(user_id)) is None or entrant.has_withdrawn:
        raise NotNow(phrase("You aren't in this tournament."))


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
    playing = (await records.load(context, tournament_id)).by_seed.values()
    locking = [user_id, *(one.member.id for one in playing)]  # A resignation moves ratings.
    async with context.database.write(locking) as connection:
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
    for tournament_id in await traces.subjects(connection, Trace.TOURNAMENT, user_id, guild_id):
        if (earlier := await tournaments.load(connection, tournament_id)) and earlier.is_open:
            own.append(earlier.place)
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


async def _drop_leavers(context: Context, seen: Tournament) -> None:
    """Take those who have left the server off the sign-up, so that nobody waits for them."""
    entrants = [one.member.id for one in seen.entrants] if seen.stage is Stage.SIGN_UP else []
    gone = await asyncio.gather(
        *(context.venue.has_left(seen.place.guild_id, one) for one in entrants)
    )
    for user_id in compress(entrants, gone):
        with suppress(NotNow):
            await leave(context, seen.id, user_id)


async def _resign_own_game(
    context: Context, connection: Connection, tournament: Tournament, user_id: int
) -> None:
    for match_id in tournament.open_game_ids:
        game = await lobby.readable(context, connection, match_id)
        if game and user_id in game.players:
            winner = 1 - matches.side_of(game, user_id)
            resigned = matches.ended(game, Ending.RESIGNED, winner, context.now())
            await matches.commit_in(context, connection, game, resigned)


async def _unanswered(
    connection: Connection, user_id: int, place: Place, rules: Rules, pace: Pace
) -> Tournament | None:
    """The sign-up that a member has just asked for once already, if they may not know that."""
    for tournament_id in await tournaments.organised_by(connection, user_id):
        one = await load_in(connection, tournament_id)
        is_same = (one.stage, one.place, one.rules, one.pace) == (Stage.SIGN_UP, place, rules, pace)
        if one.unanswered and is_same:
            return one
    return None
