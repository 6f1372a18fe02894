"""Every kind of game, played to its end through the core alone. No client is ever made."""

from datetime import UTC, date, datetime, timedelta
from random import Random
from types import SimpleNamespace

import pytest

from seabattle.engine import CLASSIC, GRID, Level, RuleSet, rules_for
from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.daily import ARCHIVE, DAILY, archive, attempts
from seabattle.features.duel import DUEL, challenges
from seabattle.features.events import joining
from seabattle.features.events.arena import ARENA, arenas
from seabattle.features.events.event import Stage
from seabattle.features.events.hunt import HIDING, HUNT, hiding, hunts
from seabattle.features.events.raid import RAID, raids
from seabattle.features.events.tournament import TOURNAMENT, sign_up, tournaments
from seabattle.features.pass_and_play import PASS_AND_PLAY
from seabattle.features.private_duel import FOUND, INVITED, finding
from seabattle.features.sonar import PRACTICE, practice
from seabattle.hosting.demo import simulated_crew
from seabattle.members import preferences
from seabattle.model import Ending, Listing, Member, NewGame, Pace, Phase, Place, Terms
from seabattle.model.refusals import AlreadyPlaying, LimitReached, NotNow, NotYours
from seabattle.play import games, lobby, watching
from seabattle.play.holding import hold
from seabattle.play.mode import MODES
from seabattle.play.session import Draft, enter, peek
from seabattle.runtime.jobs import JOBS
from seabattle.runtime.rates import RateLimit
from seabattle.runtime.scheduler import Scheduler
from seabattle.servers import server_choices

ANN, BOB, CAT = Member(1, "ann"), Member(2, "bob"), Member(3, "cat")
MEMBERS = {one.id: one for one in (ANN, BOB, CAT)}
HERE = Place(5, 6)


class Table:
    """A front end with no screen, and a clock that the test moves."""

    def __init__(self):
        self.seconds, self.heard = 0, []

    def now(self):
        return datetime(2026, 5, 1, tzinfo=UTC) + timedelta(seconds=self.seconds)

    def changed(self, subject, version):
        if subject.is_game:
            self.heard.append((subject.id, version))

    def watched(self):
        return ()

    async def wait(self, *steps):
        for seconds in steps:
            self.seconds += seconds
            await self.scheduler.tick()
            await self.scheduler.finish()

    async def view(self, game_id):
        async with hold(self.context, game_id) as game:
            return game.public_view

    async def step(self, game_id):
        view = await self.view(game_id)
        member = MEMBERS[view.seats[view.awaited[0]].user_id]
        async with enter(self.context, game_id, member) as session:
            await session.lift_cover(session.side)
            view = session.view
            if view.phase is Phase.SETUP:
                await session.confirm_fleet(Draft(view.side, view.seats[view.side].draft))
            else:
                chart = view.board.target_of(view.side)
                await session.fire((chart.leads or chart.open_water)[0], view.shots_fired)

    async def play(self, game_id):
        while not (view := await self.view(game_id)).is_over:
            await self.step(game_id)
        return view

    async def duel(self, rules=GRID):
        terms = Terms(rules, Pace.LIVE, rated=True)
        game_id = await challenges.send(self.context, ANN, BOB, HERE, terms)
        async with enter(self.context, game_id, BOB) as session:
            await challenges.accept(self.context, session)
        return game_id


@pytest.fixture
async def table(installation, errors, monkeypatch):
    table = Table()
    monkeypatch.setattr(
        "seabattle.runtime.uptime.time", SimpleNamespace(monotonic=lambda: table.seconds + 1)
    )
    async with installation.open(table.now, Random(1)) as context:
        table.context = context
        # Without the hourly chores, of which making tomorrow's daily is slow.
        table.scheduler = Scheduler(context, [job for job in JOBS if job.longest < 3600])
        context.feed.listeners.append(table)
        await table.wait(0)
        yield table


async def begin_a_hunt(table):
    return await hunts.join(
        table.context, await hunts.start(table.context, BOB, HERE, RuleSet.GRID, 10), ANN
    )


async def begin_a_tournament(table):
    context = table.context
    tournament, _ = await sign_up.create(context, ANN, HERE, GRID, Pace.LIVE, "5m")
    for member in MEMBERS.values():
        await joining.join(context, tournament.id, member)
    await table.wait(301)
    table.tournament_id = tournament.id
    return (await tournaments.load(context, tournament.id)).open_game_ids[0]


async def begin_an_arena(table):
    table.arena_id = (await arenas.create(table.context, ANN, HERE, GRID, 15, None)).id
    for member in (ANN, BOB):
        await joining.join(table.context, table.arena_id, member)
    await table.wait(2)
    return await watching.game_in(table.context, table.arena_id, ANN.id)


async def find_each_other(table):
    for member in (ANN, BOB):
        await preferences.choose_usual_game(table.context, member.id, GRID, Level.EASY)
        game_id = await finding.begin(table.context, member, HERE)
    return game_id


def alone(mode, rules):
    return lambda table: lobby.start(table.context, ANN, HERE, NewGame(mode, rules, Level.EASY))


BEGIN = {
    COMPUTER_MODE: alone(COMPUTER_MODE, CLASSIC),
    PASS_AND_PLAY: alone(PASS_AND_PLAY, GRID),
    DUEL: Table.duel,
    FOUND: find_each_other,
    DAILY: lambda table: attempts.begin(table.context, ANN, HERE, resume=False),
    ARCHIVE: lambda table: archive.begin(table.context, ANN, HERE, date(2026, 4, 1)),
    PRACTICE: lambda table: practice.begin(table.context, ANN, HERE, Level.HARD),
    HUNT: begin_a_hunt,
    TOURNAMENT: begin_a_tournament,
    ARENA: begin_an_arena,
    HIDING: lambda table: hiding.begin(table.context, ANN, HERE, RuleSet.GRID, 10),
}


@pytest.mark.parametrize("mode", [one for one in BEGIN if one != HIDING])
async def test_each_mode_is_played_to_a_win_and_each_change_is_announced(table, mode):
    view = await table.play(await BEGIN[mode](table))
    assert view.mode == mode
    assert view.ending is Ending.SUNK
    assert view.winner is not None
    heard = [version for game_id, version in table.heard if game_id == view.id]
    assert heard == list(range(view.version + 1))


@pytest.mark.parametrize("mode", [one for one in BEGIN if one != ARENA])
async def test_each_mode_ends_at_its_deadline(table, mode):
    game_id = await BEGIN[mode](table)
    for _ in range(0 if mode == HIDING else 2):
        await table.step(game_id)
    timer = (await table.view(game_id)).timer
    if mode == FOUND:  # Its reminder is due hours ahead, and counts from when it goes out.
        await table.wait((timer.wake_at - table.now()).total_seconds(), 2, 6)
        timer = (await table.view(game_id)).timer
    await table.wait((timer.deadline - table.now()).total_seconds() - 31, 2, 6)
    assert not (await table.view(game_id)).is_over
    await table.wait(31 if mode != DAILY else 27 * 3600)
    view = await table.view(game_id)
    has_a_loser = mode in (COMPUTER_MODE, PASS_AND_PLAY, DUEL, FOUND, TOURNAMENT)
    assert view.ending is (Ending.TIMEOUT if has_a_loser else Ending.EXPIRED)
    assert (view.winner is not None) == has_a_loser
    assert (game_id, view.version) in table.heard


def test_no_mode_is_left_out():
    """A raid has its own test below, and an invitation needs the touch board."""
    assert {*BEGIN, RAID, INVITED} == set(MODES)


async def test_simulated_members_play_a_raid_and_an_arena_to_their_ends(table):
    context = table.context
    raid, _ = await raids.begin(context, ANN, HERE, GRID)
    await begin_an_arena(table)
    for _ in range(70):
        for member in MEMBERS.values():
            await simulated_crew.step(context, member, Level.HARD, HERE)
        await table.wait(2)
    assert (await raids.look(context, raid.id)).latest
    await table.wait(16, 16, 16, 16, 15 * 60, 24 * 3600, 2, 2)
    arena = await arenas.look(context, table.arena_id)
    assert len(arena.players) == 3
    assert arena.champions
    assert not (await raids.look(context, raid.id)).event.is_open


async def test_a_tournament_runs_itself_to_a_champion(table):
    await begin_a_tournament(table)
    while (tournament := await tournaments.load(table.context, table.tournament_id)).is_open:
        for game_id in tournament.open_game_ids:
            await table.play(game_id)
        await table.wait(2)
    assert tournament.stage is Stage.FINISHED
    assert len(tournament.fixtures) == 2
    assert tournament.bracket.champion in tournament.by_seed


async def test_a_change_that_is_rolled_back_is_not_announced(table):
    game_id = await table.duel()
    heard = list(table.heard)
    with pytest.raises(ZeroDivisionError):
        async with table.context.database.write() as connection:
            await games.set_aside(connection, game_id, table.now())
            raise ZeroDivisionError
    await lobby.start(table.context, CAT, HERE, NewGame(COMPUTER_MODE, GRID))
    assert table.heard == [*heard, (game_id + 1, 0)]


async def test_no_session_or_refusal_holds_the_other_fleet(table):
    session = await peek(table.context, await table.duel(), ANN)
    assert [bool(chart.fleet) for chart in session.view.board.charts] == [True, False]
    with pytest.raises(NotYours):
        await peek(table.context, session.id, CAT)
    wanted = NewGame(COMPUTER_MODE, GRID)
    game_id = await lobby.start(table.context, ANN, HERE, wanted)
    with pytest.raises(AlreadyPlaying) as caught:
        await lobby.start(table.context, ANN, HERE, wanted)
    assert isinstance(caught.value.running, Listing)
    assert caught.value.running.id == game_id


async def test_a_shared_device_shows_no_ships_until_the_right_player_lifts_the_cover(table):
    wanted = NewGame(PASS_AND_PLAY, rules_for(RuleSet.GRID, extra_shot=False))
    async with enter(
        table.context, await lobby.start(table.context, ANN, HERE, wanted), ANN
    ) as game:
        for side in (0, 1):
            await game.lift_cover(1 - side)
            assert game.view.covered
            assert not any(chart.fleet for chart in game.view.board.charts)
            await game.lift_cover(side)
            assert [bool(chart.fleet) for chart in game.view.board.charts] == [not side, bool(side)]
            await game.fire(GRID.squares[0], seen=side)


async def test_a_servers_channels_and_the_rate_limit_hold_for_any_front_end(table):
    context = table.context
    await server_choices.change(context, HERE.guild_id, game_channels=(7,))
    for begin in (Table.duel, begin_a_hunt, begin_a_tournament, BEGIN[HIDING]):
        with pytest.raises(NotNow, match="#7"):
            await begin(table)
    assert (await table.view(await BEGIN[COMPUTER_MODE](table))).is_private
    in_thread = await lobby.start(
        context, ANN, Place(5, 8, parent_id=7), NewGame(COMPUTER_MODE, GRID)
    )
    assert not (await table.view(in_thread)).is_private
    context.rate_limit = RateLimit(2)
    for member in (ANN, ANN, BOB):
        with context.acting(member.id):
            pass
    with pytest.raises(LimitReached):
        context.acting(ANN.id)
