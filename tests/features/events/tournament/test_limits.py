"""Each limit on tournaments, from both sides of it."""

import pytest

from seabattle.engine import GRID
from seabattle.features.events import joining, lifecycle
from seabattle.features.events.event import Stage
from seabattle.features.events.opening import TooMany
from seabattle.features.events.tournament import running, sign_up, tournaments
from seabattle.features.events.tournament.kind import (
    MOST_OPEN_EACH,
    MOST_OPEN_IN_A_SERVER,
    TournamentKind,
)
from seabattle.features.events.tournament.tournament import FEWEST_ENTRANTS
from seabattle.model import Pace, Place
from seabattle.model.refusals import LimitReached
from seabattle.privacy import deletion
from tests.support.stopped_clock import (
    ANN,
    BOB,
    CAT,
    DAY,
    HERE,
    MOMENT,
    START,
    THERE,
    go_to,
    members,
)


async def organise(context, organiser=ANN, place=HERE, starts=None, pace=Pace.LIVE, **options):
    return (await sign_up.create(context, organiser, place, GRID, pace, starts, **options))[0]


async def signed_up(context, entrants, starts=None):
    tournament = await organise(context, starts=starts)
    for member in members(entrants):
        await joining.join(context, tournament.id, member)
    return await tournaments.load(context, tournament.id)


async def stage_at(context, tournament, moment):
    go_to(context, moment)
    await lifecycle.advance(context, tournament.id)
    return (await tournaments.load(context, tournament.id)).stage


async def never(_place):
    return False


async def test_a_server_has_room_for_five_open_tournaments_whoever_organises_them(context):
    first, *_ = [await organise(context, one) for one in members(MOST_OPEN_IN_A_SERVER)]
    with pytest.raises(TooMany) as caught:
        await organise(context, place=THERE)
    assert caught.value.places == [HERE] * MOST_OPEN_IN_A_SERVER
    assert (await organise(context, place=Place(8, 9))).is_open
    await joining.call_off(context, first.id, CAT.id, is_manager=True)
    assert (await organise(context)).is_open


async def test_a_tournament_from_before_a_deletion_counts_only_while_it_is_open(context):
    first, *_ = [await organise(context) for _ in range(MOST_OPEN_EACH)]
    await deletion.erase(context, ANN.id)
    with pytest.raises(TooMany):
        await organise(context)
    await joining.call_off(context, first.id, CAT.id, is_manager=True)
    assert (await organise(context)).is_open


@pytest.mark.parametrize("change", [{"place": THERE}, {"pace": Pace.DAILY}], ids=["place", "pace"])
async def test_only_the_same_request_takes_over_an_unanswered_tournament(context, change):
    first = await organise(context, unanswered=True)
    assert (await organise(context)).id == first.id
    assert (await organise(context, **change)).id != first.id


async def test_a_full_tournament_takes_someone_only_when_another_leaves(context, monkeypatch):
    monkeypatch.setattr(
        TournamentKind, "most_members", TournamentKind.most_members._replace(most=4)
    )
    tournament = await signed_up(context, 4)
    with pytest.raises(LimitReached):
        await joining.join(context, tournament.id, BOB)
    await sign_up.leave(context, tournament.id, tournament.entrants[0].member.id)
    await joining.join(context, tournament.id, BOB)
    assert (await tournaments.load(context, tournament.id)).entrant(BOB.id)


@pytest.mark.parametrize(
    ("entrants", "starts", "stage"),
    [
        (FEWEST_ENTRANTS, "5m", Stage.RUNNING),
        (FEWEST_ENTRANTS - 1, "5m", Stage.TOO_FEW),
        (FEWEST_ENTRANTS, None, Stage.LAPSED),
    ],
)
async def test_sign_up_closes_on_the_dot(context, entrants, starts, stage):
    tournament = await signed_up(context, entrants, starts)
    assert await stage_at(context, tournament, tournament.starts_at - MOMENT) is Stage.WAITING
    assert await stage_at(context, tournament, tournament.starts_at) is stage


async def test_a_tournament_waits_exactly_a_day_for_permission_to_post(context):
    tournament = await organise(context, pace=Pace.DAILY)
    context.venue.may_post = never
    for moment in (START, START + DAY - MOMENT):
        assert await stage_at(context, tournament, moment) is Stage.WAITING
    assert await stage_at(context, tournament, START + DAY) is Stage.STRANDED


async def test_a_jump_of_the_clock_does_not_use_up_the_wait_for_permission(context):
    tournament = await organise(context, pace=Pace.DAILY)
    context.venue.may_post = never
    context.uptime.clock.start(START)
    for moment in (START, START + 2 * DAY):
        assert await stage_at(context, tournament, moment) is Stage.WAITING


async def test_no_game_is_started_for_someone_who_has_just_withdrawn(context):
    tournament = await signed_up(context, FEWEST_ENTRANTS)
    await sign_up.start(context, tournament.id, ANN.id, is_manager=False)
    seen = await tournaments.load(context, tournament.id)
    (pairing,) = running.waiting_for_games(seen)
    await sign_up.withdraw(context, seen.id, seen.by_seed[pairing.players[0]].member.id)
    assert await running.start_game(context, seen, pairing) is None
    assert not (await tournaments.load(context, seen.id)).fixtures
