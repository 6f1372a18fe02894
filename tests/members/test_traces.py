"""How a trace of deleted data is found, and for how long it is kept."""

from sqlalchemy import select

from seabattle.engine import GRID, RuleSet
from seabattle.features.events import joining, lifecycle
from seabattle.features.events.hunt import hunts
from seabattle.features.events.tournament import sign_up
from seabattle.members.tables import traces as traces_table
from seabattle.members.traces import Trace
from seabattle.model import Pace
from seabattle.privacy import retention
from tests.support.stopped_clock import ANN, HERE, HOUR, MOMENT, START, go_to


async def test_a_trace_is_found_only_by_its_own_kind_and_ids(context):
    one, other = Trace("one:{}:{}"), Trace("other:{}:{}")
    async with context.database.write() as connection:
        await one.leave(connection, 1, 5, subject=9)
        assert await one.subjects(connection, 1, 5) == [9]
        assert await one.subjects(connection, 5, 1) == []
        assert not await other.take(connection, 1, 5)


async def test_each_trace_is_kept_for_as_long_as_it_counts_and_no_longer(context):
    hunt_id = await hunts.start(context, ANN, HERE, RuleSet.GRID, 10)
    tournament, _ = await sign_up.create(context, ANN, HERE, GRID, Pace.DAILY, None)
    async with context.database.write() as connection:
        await Trace("challenge:{}").leave(connection, 1, subject=7, until=START + HOUR)
        await Trace("hunt:{}").leave(connection, 1, subject=hunt_id)
        await Trace("tournament:{}").leave(connection, 1, subject=tournament.id)
        await Trace("exclusion:{}").leave(connection, 1)

    async def kept_at(moment):
        go_to(context, moment)
        await retention.tidy(context, None)
        async with context.database.read() as connection:
            return set(await connection.scalars(select(traces_table.c.subject)))

    assert await kept_at(START + HOUR - MOMENT) == {7, hunt_id, tournament.id, 0}
    assert await kept_at(START + HOUR) == {hunt_id, tournament.id, 0}
    go_to(context, START + HOUR)
    await lifecycle.advance(context, hunt_id)
    assert await kept_at(START + HOUR) == {tournament.id, 0}
    await joining.call_off(context, tournament.id, ANN.id, is_manager=False)
    assert await kept_at(START + HOUR) == {0}
