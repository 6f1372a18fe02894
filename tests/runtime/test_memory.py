import asyncio
import gc
import weakref

from seabattle.hosting.installation import Installation
from tests.support.bot.world import running_world


def test_a_stopped_bot_is_freed(tmp_path, errors):
    async def run_a_bot():
        async with running_world(Installation(tmp_path)) as world:
            await world.ann.start()
            return weakref.ref(world.bot)

    stopped = asyncio.run(run_a_bot())
    gc.collect()
    assert stopped() is None
