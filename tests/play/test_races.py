"""With no lock in the process to help, the database alone must pick one of two rival changes."""

import asyncio
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from seabattle.db import due
from seabattle.engine import GRID, Level, Square
from seabattle.features.computer import records
from seabattle.features.daily import attempts
from seabattle.features.duel import challenges
from seabattle.features.standings.stats import stats_of
from seabattle.model import Member, Pace, Place, Shards, Terms
from seabattle.model.match import Match
from seabattle.model.refusals import AlreadyPlaying, Outdated
from seabattle.play import battles, deadlines, holding, matches
from seabattle.play.session import Session
from seabattle.play.tables import games
from tests.support.starting import offer_duel, play_computer

ANN, BOB, CAT = Member(11, "ann"), Member(12, "bob"), Member(13, "cat")
HERE, ABROAD = Place(2 << 22, 5), Place(3 << 22, 6)


class Clock:
    now = datetime(2026, 5, 1, tzinfo=UTC)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def context(installation, clock):
    async with installation.open(lambda: clock.now, Random(1)) as context:
        yield context


async def one_of(*changes, refusal=Outdated):
    outcomes = await asyncio.gather(*changes, return_exceptions=True)
    (stored,) = [outcome for outcome in outcomes if isinstance(outcome, Match)]
    assert all(isinstance(outcome, refusal) for outcome in outcomes if outcome is not stored)
    return stored


async def accept(context, offer, member):
    """Accept a challenge as it was when `offer` was read, as another process might."""
    await challenges.accept(context, session := Session(context, offer, member))
    return holding.match_of(session)


async def claim_deadlines(context):
    where = context.database, games.c.wake_at, context.uptime.serving
    return [match_id for (match_id,) in await due.claim(*where, context.now(), 10)]


async def test_of_shots_at_one_position_one_is_stored(context):
    match = await play_computer(context, ANN, HERE, GRID, Level.HARD)
    stored = await one_of(
        *(battles.fire_salvo(context, match, 0, [Square(n, 0)]) for n in range(5))
    )
    assert await matches.load(context, match.id) == stored


async def test_a_member_gets_one_game_in_a_channel(context):
    starts = (play_computer(context, ANN, HERE, GRID, Level.EASY) for _ in range(3))
    assert await one_of(*starts, refusal=AlreadyPlaying)


async def test_a_challenge_is_accepted_once(context):
    offer = await offer_duel(context, ANN, None, HERE, Terms(GRID, Pace.LIVE, True))
    accepted = await accept(context, offer, BOB)
    await battles.resign(context, accepted, 0)
    with pytest.raises(Outdated):
        await accept(context, offer, CAT)


@pytest.mark.parametrize("first", range(3))
async def test_a_winning_shot_a_resignation_and_a_timeout_count_once(context, clock, first):
    offer = await offer_duel(context, ANN, BOB, HERE, Terms(GRID, Pace.LIVE, True))
    match = await accept(context, offer, BOB)
    side = match.game.turn
    *hits, last = (square for ship in match.game.fleets[1 - side] for square in ship.squares)
    for square in hits:
        match = await battles.fire_salvo(context, match, side, [square])
    clock.now += timedelta(seconds=95)
    await holding.HeldGame(context, await deadlines.wake(context, match)).set_ping(1)
    match = await matches.load(context, match.id)
    clock.now += timedelta(seconds=30)
    endings = [
        battles.fire_salvo(context, match, side, [last]),
        battles.resign(context, match, side),
        deadlines.wake(context, match),
    ]
    stored = await one_of(*endings[first:], *endings[:first])
    assert stored.ending == ("sunk", "resigned", "timeout")[first]
    for seat, user_id in enumerate(match.players):
        duel = (await stats_of(context, HERE.guild_id, user_id, user_id)).duels["grid"]
        assert (duel.played, duel.won, len(duel.history)) == (1, seat == stored.winner, 2)


async def test_a_result_that_cannot_be_counted_is_not_stored(context, monkeypatch):
    match = await play_computer(context, ANN, HERE, GRID, Level.EASY)
    match = await battles.fire_salvo(context, match, 0, [Square(0, 0)])
    real_save, saves = records.save_record, []

    async def fail_the_second(*arguments):
        saves.append(await real_save(*arguments))
        assert len(saves) < 2

    monkeypatch.setattr(records, "save_record", fail_the_second)
    with pytest.raises(AssertionError):
        await battles.resign(context, match, 0)
    assert await matches.load(context, match.id) == match
    assert (await stats_of(context, 0, ANN.id, ANN.id)).computer == {}


async def test_a_daily_opened_twice_at_once_is_one_attempt(context):
    opened = [attempts.begin(context, ANN, place, resume=True) for place in (HERE, ABROAD)]
    assert len(set(await asyncio.gather(*opened))) == 1


async def test_a_deadline_is_claimed_once_and_only_by_its_shard(context, clock):
    here = await play_computer(context, ANN, HERE, GRID, Level.EASY)
    abroad = await play_computer(context, ANN, ABROAD, GRID, Level.EASY)
    clock.now += timedelta(days=1)
    for shard, match in enumerate((here, abroad)):
        context.uptime.serving = Shards(2, frozenset([shard]))
        claims = await asyncio.gather(*(claim_deadlines(context) for _ in range(3)))
        assert sorted(claims) == [[], [], [match.id]]
    clock.now += timedelta(seconds=21)
    assert await claim_deadlines(context) == [abroad.id]
