"""The way into a game checks everything itself, so a front end cannot forget to."""

from dataclasses import astuple
from datetime import UTC, datetime
from random import Random

import pytest

from seabattle.engine import CLASSIC, GRID, IllegalFleet, Level, Square
from seabattle.features.coaching.hints import take_hint
from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.daily import DAILY, attempts
from seabattle.features.duel import challenges
from seabattle.model import Member, NewGame, Pace, Place, Terms
from seabattle.model.refusals import NotNow, NotYours, Outdated, OutdatedDraft, WrongPlace
from seabattle.play import lobby, matches
from seabattle.play.session import Draft, enter

ANN, BOB, HERE = Member(11, "ann"), Member(12, "bob"), Place(2 << 22, 5)
A1 = Square(0, 0)


@pytest.fixture
async def context(installation):
    async with installation.open(lambda: datetime(2026, 5, 1, tzinfo=UTC), Random(1)) as context:
        yield context


async def test_strangers_other_channels_and_stale_actions_are_refused(context):
    game = await lobby.start(context, ANN, HERE, NewGame(COMPUTER_MODE, GRID, Level.EASY))
    for member, place, refusal in ((BOB, HERE, NotYours), (ANN, Place(0, 9), WrongPlace)):
        with pytest.raises(refusal):
            async with enter(context, game, member, place):
                pass
    async with enter(context, game, ANN, HERE) as session:
        await session.fire(A1, seen=0)
        for action in (session.fire(Square(1, 1), seen=0), session.resign(seen=0)):
            with pytest.raises(Outdated):
                await action
    assert (await matches.load(context, game)).shots_by(0) == 1


async def test_whoever_enters_to_answer_a_challenge_can_do_nothing_else(context):
    game = await challenges.send(context, ANN, None, HERE, Terms(GRID, Pace.LIVE, True))
    async with enter(context, game, BOB, HERE, to_answer=True) as session:
        for action in (session.fire(A1, None), session.resign(0), session.shuffle(Draft(0, 0))):
            with pytest.raises(NotYours):
                await action
        await challenges.accept(context, session)
        assert session.view.side == 1


async def test_a_draft_is_checked_for_its_version_and_its_ships(context):
    game = await lobby.start(context, ANN, HERE, NewGame(COMPUTER_MODE, CLASSIC, Level.EASY))
    async with enter(context, game, ANN, HERE) as session:
        await session.shuffle(Draft(0, 0))
        with pytest.raises(OutdatedDraft):
            await session.confirm_fleet(Draft(0, 0))
        adrift = session.view.board.charts[0].fleet[0]._replace(start=Square(9, 9))
        with pytest.raises(IllegalFleet):
            await session.place_ship(0, adrift, Draft(0, 1))


async def test_a_mode_refuses_what_it_does_not_offer(context):
    async with enter(
        context, await attempts.begin(context, ANN, HERE, resume=True), ANN, HERE
    ) as hunt:
        for action in (
            take_hint(context, hunt.id, ANN, HERE),
            hunt.resign(0),
            challenges.ask_rematch(context, hunt),
            challenges.accept(context, hunt),
        ):
            with pytest.raises(NotNow):
                await action
    with pytest.raises(NotNow):
        await lobby.start(context, ANN, HERE, NewGame(DAILY, CLASSIC))


async def test_a_view_holds_no_seed_salt_or_hidden_fleet(context):
    game = await lobby.start(context, ANN, HERE, NewGame(COMPUTER_MODE, GRID, Level.EASY))
    match = await matches.load(context, game)
    async with enter(context, game, ANN, HERE) as session:
        own, public = (repr(astuple(view)) for view in (session.view, session.public_view))
    own_fleet, enemy_fleet = map(repr, match.game.fleets)
    assert own_fleet in own
    assert own_fleet not in public
    assert not any(secret in own + public for secret in (match.seed, match.salt, enemy_fleet))
