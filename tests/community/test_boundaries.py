"""Each limit on hunts, tournaments and titles, from both sides of it."""

from datetime import date

import pytest

from seabattle.engine import GRID, RuleSet
from seabattle.features.daily import attempts, daily_posts, daily_scores, puzzles
from seabattle.features.daily.daily_scores import count_score
from seabattle.features.daily.puzzles import StoredPuzzle
from seabattle.features.daily.seasons import Season, Span
from seabattle.features.events import joining, lifecycle
from seabattle.features.events.event import Stage
from seabattle.features.events.hunt import hunts
from seabattle.features.events.opening import TooMany
from seabattle.features.events.tournament import running, sign_up, tournaments
from seabattle.features.events.tournament.kind import (
    MOST_OPEN_EACH,
    MOST_OPEN_IN_A_SERVER,
    TournamentKind,
)
from seabattle.features.events.tournament.tournament import FEWEST_ENTRANTS
from seabattle.features.standings import champions, moderation, stats
from seabattle.members import names, preferences
from seabattle.model import Pace, Place
from seabattle.model.refusals import LimitReached, NotNow
from seabattle.play import matches
from seabattle.privacy import deletion, retention
from seabattle.servers import presence
from tests.stopped_clock import (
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
    stopped_core,
)

SERVER = HERE.guild_id
APRIL, MAY = Season(Span.MONTH, date(2026, 4, 1)), Season(Span.MONTH, date(2026, 5, 1))


@pytest.fixture
async def context(tmp_path, errors):
    async with stopped_core(tmp_path) as context:
        yield context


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


async def score(context, day, shots_by_member):
    async with context.database.write() as connection:
        await puzzles.add_puzzle(connection, day, StoredPuzzle("", 40))
        for member, shots in shots_by_member.items():
            await names.remember_in(connection, HERE, member)
            await daily_scores.add_score(connection, SERVER, day, member.id, shots, 60)


async def months_won(context, member):
    titles = (await stats.stats_of(context, SERVER, member.id, member.id)).titles
    return [season for season in titles if season.span is Span.MONTH]


async def never(_place):
    return False


# Hunts


async def test_a_hunt_can_be_joined_until_its_deadline_and_closes_then(context):
    hunt_id = await hunts.start(context, CAT, HERE, RuleSet.GRID, 10)
    deadline = (await hunts.load(context, hunt_id)).ends_at
    go_to(context, deadline - MOMENT)
    await lifecycle.advance(context, hunt_id)
    assert await hunts.join(context, hunt_id, ANN)
    go_to(context, deadline)
    with pytest.raises(NotNow):
        await hunts.join(context, hunt_id, BOB)
    await lifecycle.advance(context, hunt_id)
    assert (await hunts.load(context, hunt_id)).closed_at == deadline


# Tournaments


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


# Seasons


async def test_the_champion_role_stays_until_the_months_last_daily_has_closed(context):
    await score(context, APRIL.last, {ANN: 35, BOB: 36})
    await score(context, MAY.last, {ANN: 36, BOB: 35, CAT: 35})
    await champions.choose_role(context, SERVER, 77)
    closes_at = MAY.closes_at(None)
    for moment, winners, next_check in [
        (closes_at - MOMENT, {ANN.id}, closes_at),
        (closes_at, {BOB.id, CAT.id}, MAY.following.closes_at(None)),
    ]:
        go_to(context, moment)
        handover = await champions.handover(context, SERVER)
        assert {holder.user_id for holder in handover.give_to} == winners
        assert handover.next_check == next_check


@pytest.mark.parametrize(
    "hide",
    [
        lambda context: preferences.change(context, ANN.id, "listed", False),
        lambda context: moderation.exclude(context, SERVER, ANN.id),
    ],
    ids=["opted out", "excluded"],
)
async def test_a_hidden_member_neither_holds_a_title_nor_denies_it_to_others(context, hide):
    await score(context, APRIL.last, {ANN: 35, BOB: 36, CAT: 36})
    assert [await months_won(context, one) for one in (ANN, BOB, CAT)] == [[APRIL], [], []]
    await hide(context)
    assert [await months_won(context, one) for one in (ANN, BOB, CAT)] == [[], [APRIL], [APRIL]]


async def test_a_title_is_given_the_moment_that_its_season_closes(context):
    await score(context, MAY.last, {ANN: 35})
    go_to(context, MAY.closes_at(None) - MOMENT)
    assert await months_won(context, ANN) == []
    go_to(context, MAY.closes_at(None))
    assert await months_won(context, ANN) == [MAY]


@pytest.mark.parametrize(("early", "scores"), [(MOMENT, 1), (0 * MOMENT, 0)])
async def test_a_server_takes_no_score_once_its_day_has_closed(context, early, scores):
    attempt = await matches.load(context, await attempts.begin(context, ANN, HERE, resume=False))
    async with context.database.write() as connection:
        await count_score(connection, attempt, SERVER, attempt.timer.deadline - early)
    assert len(await moderation.scores_of(context, SERVER, ANN.id)) == scores


# Leaving


async def test_a_servers_data_is_kept_for_exactly_thirty_days_after_the_bot_leaves(context):
    await context.uptime.beat(context.database, context.venue.connected_shards(), START)
    await score(context, APRIL.last, {ANN: 35})
    async with context.database.write() as connection:
        await daily_posts.save_schedule(
            connection, await daily_posts.load_schedule(connection, SERVER)
        )
    await presence.note_presence(context, SERVER, present=False)
    for moment, scores in [(START + 30 * DAY - MOMENT, 1), (START + 30 * DAY, 0)]:
        go_to(context, moment)
        await retention.tidy(context, joined=set())
        assert len(await moderation.scores_of(context, SERVER, ANN.id)) == scores
