"""Members who play by themselves, so that one visitor to the demo can try what needs a crowd."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from seabattle.ai import choose_salvo
from seabattle.engine import BATTLE_RULE_SETS, Chart, Level, Refusal, Square, rules_for
from seabattle.features.duel import challenges
from seabattle.features.events import joining
from seabattle.features.events.arena import ARENA
from seabattle.features.events.event import Event
from seabattle.features.events.raid import RAID, raids
from seabattle.features.events.tournament import TOURNAMENT
from seabattle.features.home import home
from seabattle.features.private_duel import FOUND, finding, offers
from seabattle.model import MatchView, Member, Phase, Place
from seabattle.play import matches, overview, setup
from seabattle.play.session import Draft, enter
from seabattle.runtime.context import Context

CHANCE_OF_RAIDING = 0.06
"""At each step. The crew fires seldom enough to leave the visitor something to sink."""


async def step(context: Context, member: Member, level: Level, place: Place) -> None:
    """Do what one member would do now: answer, join, and take a turn in each of their games."""
    found = await home.look(context, member.id, place)
    due = [one.view for one in found.games if one.is_their_turn]
    actions = [partial(_take_turn, context, member, level, view) for view in due]
    actions += [partial(_accept, context, member, place, one.id) for one in found.challenges]
    actions += [partial(_take_part, context, member, level, one.event) for one in found.events]
    actions.append(partial(_agree_to_a_rematch, context, member))
    actions.append(partial(leave_fleets, context, member, place))
    for action in actions:
        with suppress(Refusal):  # Someone else got there first.
            await action()


async def leave_fleets(context: Context, member: Member, place: Place) -> None:
    """Keep a fleet waiting for each rule set, without taking those of the other members."""
    async with context.database.read() as connection:
        left = await finding.rules_left(connection, member.id)
    for rules in map(rules_for, BATTLE_RULE_SETS):
        if finding.rules_key(rules) not in left:
            async with context.database.write([member.id]) as connection:
                new = offers.new_offer(context, FOUND, member, place, rules)
                draft = await matches.add(context, connection, new)
                ready = setup.with_fleet_as_placed(context, draft, 0)
                await finding.leave(context, connection, draft, ready)


async def _accept(context: Context, member: Member, place: Place, match_id: int) -> None:
    async with enter(context, match_id, member, place, to_answer=True) as session:
        await challenges.accept(context, session)


async def _take_turn(context: Context, member: Member, level: Level, seen: MatchView) -> None:
    if seen.is_private or len(seen.players) < 2:
        return  # The visitor began this one, while viewing as this member.
    async with enter(context, seen.id, member) as session:
        view = session.view
        if view.phase is Phase.OFFERED:
            await challenges.accept(context, session)
        elif view.phase is Phase.SETUP:
            await session.confirm_fleet(Draft(view.own_side, view.seats[view.own_side].draft))
        elif not view.is_over:
            salvo = await _aim(context, level, view.board.target_of(view.own_side), view.shots_due)
            await session.fire_salvo(salvo, view.shots_fired)


async def _agree_to_a_rematch(context: Context, member: Member) -> None:
    for game in (await overview.finished_games(context, member.id, 0, 1)).games.values():
        view = game.view if game else None
        is_offered = view and view.rematch_side == 1 - view.own_side and not view.rematch_id
        if view and is_offered and context.now() < view.timer.deadline:
            async with enter(context, view.id, member) as session:
                await challenges.ask_rematch(context, session)


async def _take_part(context: Context, member: Member, level: Level, event: Event) -> None:
    if event.kind in (ARENA, TOURNAMENT):
        if not await joining.has_joined(context, event.id, member.id):
            await joining.join(context, event.id, member)
    elif event.kind == RAID and context.rng.random() < CHANCE_OF_RAIDING:
        raid = await raids.look(context, event.id)
        if not raid.is_over:
            (square,) = await _aim(context, level, raid.wave.board.target_of(0), 1)
            await raids.fire(context, event.id, member, square, raid.waves, event.place)


async def _aim(context: Context, level: Level, chart: Chart, shots: int) -> Sequence[Square]:
    return await context.turn_workers.run(choose_salvo, level, chart, shots, context.rng)
