"""How long data is kept."""

from seabattle.features.daily import daily_posts
from seabattle.features.standings import moderation
from seabattle.privacy import retention
from seabattle.servers import presence
from tests.support.scores import APRIL, SERVER, score
from tests.support.stopped_clock import (
    ANN,
    DAY,
    MOMENT,
    START,
    go_to,
)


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
