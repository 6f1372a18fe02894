"""Each limit on hunts, from both sides of it."""

import pytest

from seabattle.engine import RuleSet
from seabattle.features.events import lifecycle
from seabattle.features.events.hunt import hunts
from seabattle.model.refusals import NotNow
from tests.support.stopped_clock import (
    ANN,
    BOB,
    CAT,
    HERE,
    MOMENT,
    go_to,
)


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
