"""Each limit on the daily, from both sides of it."""

import pytest

from seabattle.features.daily import attempts
from seabattle.features.daily.daily_scores import count_score
from seabattle.features.standings import moderation
from seabattle.play import matches
from tests.support.scores import SERVER
from tests.support.stopped_clock import (
    ANN,
    HERE,
    MOMENT,
)


@pytest.mark.parametrize(("early", "scores"), [(MOMENT, 1), (0 * MOMENT, 0)])
async def test_a_server_takes_no_score_once_its_day_has_closed(context, early, scores):
    attempt = await matches.load(context, await attempts.begin(context, ANN, HERE, resume=False))
    async with context.database.write() as connection:
        await count_score(connection, attempt, SERVER, attempt.timer.deadline - early)
    assert len(await moderation.scores_of(context, SERVER, ANN.id)) == scores
