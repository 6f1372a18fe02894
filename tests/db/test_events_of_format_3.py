"""Events that were under way in format 0003 carry on, under the ids that their buttons hold."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from sqlalchemy import text

from seabattle.db import formats
from seabattle.engine import CLASSIC, Square, parse_fleet
from seabattle.features.daily import attempts, daily_posts
from seabattle.features.events import events, joining, lifecycle
from seabattle.features.events.arena import arenas
from seabattle.features.events.event import Stage
from seabattle.features.events.hunt import hunt_posts, hunts
from seabattle.features.events.raid import raids
from seabattle.features.events.tournament import tournaments
from seabattle.features.standings import leaderboards
from seabattle.features.standings.leaderboards import Leaderboard
from seabattle.model import Member, Place
from seabattle.model.refusals import NotNow, NotYours
from seabattle.play import current, watching
from seabattle.play.session import enter
from seabattle.privacy import retention
from tests.support.samples.restoring import restore_sample
from tests.support.stopped_clock import go_to

NOW = datetime(2026, 1, 1, 1, 1, tzinfo=UTC)
HERE = Place(1456074443980800005, 1456074443980800008)
ANN, BOB, CAT, ADMIN = (
    Member(1456074443980800000 + number, name)
    for number, name in ((9, "ann"), (10, "bob"), (11, "cat"), (13, "admin"))
)
RAID_ID, ARENA_ID = 7095889382278318, 8670164969684408
HUNT_ID, TOURNAMENT_ID = 4518058829246933905, 4717175675375866


@pytest.fixture
async def context(installation, errors):
    await restore_sample(installation, "0003")
    async with formats.maintenance(installation.url) as connection:
        for statement in (
            f"UPDATE current_games SET game_id = {RAID_ID} WHERE user_id = {CAT.id}",
            f"UPDATE watchers SET subject = 't{TOURNAMENT_ID}', user_id = {ADMIN.id}",
        ):
            await connection.execute(text(statement))
    async with installation.open(lambda: NOW, Random(1)) as context:
        yield context


async def test_the_hunt_keeps_its_goes_its_hider_and_its_deadline(context):
    assert await hunts.join(context, HUNT_ID, BOB) == 10
    with pytest.raises(NotYours, match="You hid this fleet"):
        await hunts.join(context, HUNT_ID, CAT)
    async with enter(context, 10, BOB) as session:
        for ship in parse_fleet("J2-J6 C7-C10 H5-H7 D2-D4 F3-F4", CLASSIC):
            for square in set(ship.squares) - session.view.board.target_of(0).tried:
                await session.fire(square, None)
    go_to(context, datetime(2026, 1, 1, 11, 0, 3, tzinfo=UTC))
    await lifecycle.advance(context, HUNT_ID)
    post = await hunt_posts.content(context, HUNT_ID)
    assert (post.hunt.stage, post.hider, post.best) == (Stage.FINISHED, "cat", [(1, BOB, 17)])


async def test_whoever_deleted_their_data_still_gets_no_second_go(context):
    with pytest.raises(NotNow, match="before deleting"):
        await hunts.join(context, HUNT_ID, ADMIN)
    await retention.tidy(context, None)
    with pytest.raises(NotNow, match="before deleting"):
        await attempts.begin(context, ADMIN, HERE, resume=False)


async def test_the_tournament_keeps_its_seeds_and_runs_to_its_end(context):
    tournament = await tournaments.load(context, TOURNAMENT_ID)
    assert [(one.member, one.seed) for one in tournament.entrants] == [(ANN, 3), (BOB, 1), (CAT, 2)]
    assert tournament.organiser == ANN
    assert (
        await joining.look_on_page(context, TOURNAMENT_ID, ADMIN.id, tournament.place)
    ).message_id
    for loser in (CAT, BOB):
        async with enter(
            context, await watching.game_in(context, TOURNAMENT_ID, loser.id), loser
        ) as game:
            await game.resign(game.view.shots_fired)
        await lifecycle.advance(context, TOURNAMENT_ID)
    tournament = await tournaments.load(context, TOURNAMENT_ID)
    assert (tournament.stage, tournament.bracket.champion) == (Stage.FINISHED, 3)


async def test_the_raid_remembers_who_fired_and_takes_typed_shots(context):
    assert (await raids.look(context, RAID_ID)).latest.name == "ann"
    assert await current.meant(context, CAT.id, HERE) == 12
    await raids.fire(context, RAID_ID, CAT, Square(5, 5), 0, HERE)
    raid = await raids.look(context, RAID_ID)
    assert (raid.latest.name, raid.wave.shots_by(0)) == ("cat", 2)


async def test_the_arena_starts_on_time_with_those_who_had_joined(context):
    await joining.join(context, ARENA_ID, CAT)
    assert await arenas.may_call_off(context, await arenas.look(context, ARENA_ID), ANN.id)
    go_to(context, starts_at := (await events.load(context, ARENA_ID)).starts_at)
    await lifecycle.advance(context, ARENA_ID)
    arena = await arenas.look(context, ARENA_ID, most_games=1)
    assert arena.event.ends_at == starts_at + timedelta(minutes=30)
    assert arena.games[0].players == (BOB.id, CAT.id)


async def test_the_dailys_schedule_streaks_and_crownings_are_kept(context):
    schedule = await daily_posts.settings(context, HERE.guild_id)
    assert schedule[1:4] == ("Europe/Berlin", HERE.channel_id, 61)
    assert schedule.post_at == datetime(2026, 1, 2, 0, 1, tzinfo=UTC)
    post = await daily_posts.content(context, HERE.guild_id, NOW.date())
    assert [[row.name for row in one.podium] for one in post.crownings] == [["bob"]]
    streaks = await leaderboards.look_up(context, HERE.guild_id, ANN.id, Leaderboard.STREAKS)
    assert streaks.page.entrants == 2
