"""Each limit on playing, from both sides of it."""

import pytest

from seabattle.engine import CLASSIC, GRID, Level, RuleSet, rules_for
from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.daily import attempts
from seabattle.features.duel import challenges
from seabattle.features.duel.ratings import MAX_RATED_WINS_A_DAY, MIN_RATED_SHOTS
from seabattle.features.events.hunt import hunts
from seabattle.model import Ending, NewGame, Pace, Place, Terms
from seabattle.model.refusals import LimitReached, NotNow, Outdated
from seabattle.play import current, lobby, matches
from seabattle.play.session import Draft, enter
from seabattle.privacy import deletion
from tests.support.stopped_clock import (
    ANN,
    BOB,
    CAT,
    DAY,
    HERE,
    HOUR,
    MOMENT,
    START,
    THERE,
    go_to,
    members,
)

TERMS = Terms(rules_for(RuleSet.GRID, extra_shot=False), Pace.DAILY, rated=True)


def play_computer(context, member=ANN, place=HERE, rules=GRID):
    return lobby.start(context, member, place, NewGame(COMPUTER_MODE, rules, Level.EASY))


async def join_a_hunt(context):
    hunt_id = await hunts.start(context, BOB, HERE, RuleSet.GRID, 10)
    return await hunts.join(context, hunt_id, ANN)


def begin_the_daily(context):
    return attempts.begin(context, ANN, HERE, resume=False)


async def accept(context, game_id, member):
    async with enter(context, game_id, member) as session:
        await challenges.accept(context, session)
    return game_id


async def duel(context):
    return await accept(context, await challenges.send(context, ANN, BOB, HERE, TERMS), BOB)


async def fire(context, game_id, member=None):
    """At the first square not tried, and by default for whoever's turn it is."""
    match = await matches.load(context, game_id)
    async with enter(context, game_id, member or (ANN, BOB)[match.side_to_fire]) as session:
        await session.fire(session.view.board.target_of(session.side).untried[0], None)


async def win_by_resignation(context, shots):
    """Whether Ann's win over Bob after so many shots was rated."""
    game_id = await duel(context)
    for _ in range(shots):
        await fire(context, game_id)
    async with enter(context, game_id, BOB) as session:
        await session.resign(shots)
    return (await matches.load(context, game_id)).seats[0].rating is not None


async def challenge_and_withdraw(context, opponent=BOB):
    game_id = await challenges.send(context, ANN, opponent, HERE, TERMS)
    async with enter(context, game_id, ANN) as session:
        await challenges.call_off(context, session, Ending.WITHDRAWN)


# Shots and picks


@pytest.mark.parametrize("begin", [join_a_hunt, begin_the_daily])
async def test_a_hunt_or_daily_takes_shots_up_to_its_deadline_and_none_from_then(context, begin):
    game_id = await begin(context)
    deadline = (await matches.load(context, game_id)).timer.deadline
    go_to(context, deadline - MOMENT)
    await fire(context, game_id, ANN)
    assert await current.game_id(context, ANN.id, THERE) == game_id
    for late in (deadline, deadline + HOUR):
        go_to(context, late)
        with pytest.raises(NotNow):
            await fire(context, game_id, ANN)
        assert await current.game_id(context, ANN.id, THERE) is None
    match = await matches.load(context, game_id)
    assert match.shots_fired == 1
    assert not match.is_over


async def test_a_pick_from_an_earlier_turns_board_is_refused(context):
    game_id = await play_computer(context, rules=rules_for(RuleSet.CLASSIC, salvo=True))
    async with enter(context, game_id, ANN) as session:
        await session.confirm_fleet(Draft(0, 0))
        earlier = session.view.shots_fired
        await session.fire_salvo(CLASSIC.squares[:3], earlier)
        await session.pick([CLASSIC.squares[50]], session.view.shots_fired)
        with pytest.raises(Outdated):
            await session.pick([CLASSIC.squares[60]], earlier)
    assert (await matches.load(context, game_id)).picks == (CLASSIC.squares[50],)


# Games, challenges and ratings


async def test_only_games_that_have_begun_fill_the_limit_and_it_holds_for_both_sides(context):
    sent = await challenges.send(context, ANN, BOB, HERE, TERMS)
    received = await challenges.send(context, CAT, ANN, HERE, TERMS)
    for channel in range(lobby.MAX_OPEN_GAMES):
        await play_computer(context, place=Place(5, 100 + channel))
    with pytest.raises(LimitReached):
        await play_computer(context)
    with pytest.raises(LimitReached):
        await accept(context, received, ANN)
    with pytest.raises(NotNow):
        await accept(context, sent, BOB)
    assert len(await lobby.open_games(context, ANN.id)) == lobby.MAX_OPEN_GAMES + 2


async def test_only_a_members_own_challenges_fill_their_limit(context):
    await challenges.send(context, BOB, ANN, HERE, TERMS)
    for opponent in members(challenges.MAX_OPEN_CHALLENGES):
        await challenges.send(context, ANN, opponent, HERE, TERMS)
    with pytest.raises(LimitReached):
        await challenges.send(context, ANN, CAT, HERE, TERMS)


@pytest.mark.parametrize("deletes_data", [False, True])
async def test_unplayed_challenges_bar_named_ones_for_exactly_an_hour(context, deletes_data):
    for _ in range(challenges.MAX_UNPLAYED_AN_HOUR):
        await challenge_and_withdraw(context)
    if deletes_data:
        await deletion.erase(context, ANN.id)
    go_to(context, START + HOUR - MOMENT)
    with pytest.raises(LimitReached):
        await challenge_and_withdraw(context)
    await challenge_and_withdraw(context, opponent=None)
    go_to(context, START + HOUR)
    assert await challenges.send(context, ANN, BOB, HERE, TERMS)


@pytest.mark.parametrize(("early", "starts"), [(MOMENT, True), (0 * MOMENT, False)])
async def test_an_offer_of_a_rematch_lapses_at_its_deadline(context, early, starts):
    async with enter(context, game_id := await duel(context), ANN) as session:
        await session.resign(0)
        await challenges.ask_rematch(context, session)
    go_to(context, (await matches.load(context, game_id)).timer.deadline - early)
    async with enter(context, game_id, BOB) as session:
        assert bool(await challenges.ask_rematch(context, session)) == starts


async def test_a_duel_is_rated_from_its_eighth_shot(context):
    assert not await win_by_resignation(context, MIN_RATED_SHOTS - 1)
    assert await win_by_resignation(context, MIN_RATED_SHOTS)


@pytest.mark.parametrize("deletes_data", [False, True])
async def test_rated_wins_over_one_member_count_for_exactly_a_day(context, deletes_data):
    for _ in range(MAX_RATED_WINS_A_DAY):
        assert await win_by_resignation(context, MIN_RATED_SHOTS)
    if deletes_data:
        await deletion.erase(context, BOB.id)
    go_to(context, START + DAY - MOMENT)
    assert not await win_by_resignation(context, MIN_RATED_SHOTS)
    go_to(context, START + DAY)
    assert await win_by_resignation(context, MIN_RATED_SHOTS)


# The current game


async def test_a_challenge_is_shown_as_the_board_only_to_the_member_who_made_it(context):
    game_id = await challenges.send(context, ANN, BOB, HERE, TERMS)
    assert await current.game_id(context, ANN.id, HERE, or_challenge=True) == game_id
    assert await current.game_id(context, ANN.id, HERE) is None
    assert await current.game_id(context, BOB.id, HERE, or_challenge=True) is None


async def test_no_challenge_is_moved_and_no_game_onto_another_of_its_kind(context):
    await challenges.send(context, ANN, CAT, HERE, TERMS)
    alone, with_bob = await play_computer(context), await duel(context)
    assert {one.id for one in await current.movable_to(context, ANN.id, THERE)} == {alone, with_bob}
    await play_computer(context, place=THERE)
    assert [one.id for one in await current.movable_to(context, ANN.id, THERE)] == [with_bob]
