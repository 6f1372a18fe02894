"""Members who play by themselves, so that one visitor to the demo can try what needs a crowd."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from seabattle.ai import choose_salvo
from seabattle.community import front_door
from seabattle.community.events import arenas, raids
from seabattle.community.tournaments import sign_up
from seabattle.engine import Chart, Level, Refusal, Square
from seabattle.model import MatchView, Member, Phase, Place
from seabattle.model.events import Event, EventKind
from seabattle.model.tournaments import Stage
from seabattle.sessions import overview
from seabattle.sessions.context import Context
from seabattle.sessions.session import Draft, enter

CHANCE_OF_RAIDING = 0.06
"""At each step. The crew fires seldom enough to leave the visitor something to sink."""


async def step(context: Context, member: Member, level: Level, place: Place) -> None:
    """Do what one member would do now: answer, join, and take a turn in each of their games."""
    door = await front_door.look(context, member.id, place)
    actions = [partial(_take_turn, context, member, level, one.view) for one in door.waiting]
    actions += [partial(_accept, context, member, place, one.id) for one in door.challenges]
    actions += [partial(_take_part, context, member, level, one) for one in door.events]
    for knockout in door.tournaments:
        if knockout.stage is Stage.SIGN_UP and not knockout.entrant(member.id):
            actions.append(partial(sign_up.join, context, knockout.id, member))
    actions.append(partial(_agree_to_a_rematch, context, member))
    for action in actions:
        with suppress(Refusal):  # Someone else got there first.
            await action()


async def _accept(context: Context, member: Member, place: Place, match_id: int) -> None:
    async with enter(context, match_id, member, place, to_answer=True) as session:
        await session.accept()


async def _take_turn(context: Context, member: Member, level: Level, seen: MatchView) -> None:
    if seen.is_private or len(seen.players) < 2:
        return  # The visitor began this one, while viewing as this member.
    async with enter(context, seen.id, member) as session:
        view = session.view
        if view.phase is Phase.OFFERED:
            await session.accept()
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
                await session.ask_rematch()


async def _take_part(context: Context, member: Member, level: Level, event: Event) -> None:
    if event.kind is EventKind.ARENA:
        if (await arenas.look(context, event.id)).player(member.id) is None:
            await arenas.join(context, event.id, member)
    elif context.rng.random() < CHANCE_OF_RAIDING:
        raid = await raids.look(context, event.id)
        if not raid.is_over:
            (square,) = await _aim(context, level, raid.wave.board.target_of(0), 1)
            await raids.fire(context, event.id, member, square, raid.event.waves)


async def _aim(context: Context, level: Level, chart: Chart, shots: int) -> Sequence[Square]:
    return await context.turn_workers.run(choose_salvo, level, chart, shots, context.rng)
