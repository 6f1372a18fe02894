"""The CPU of each command-line job, in a process of its own."""

import asyncio
import os
import resource
import sys

from tests.support.postgres import PROGRAMS, running_postgres


async def time_jobs(bot):
    """Run every job on a bot's data, and return their CPU in milliseconds. This stops the bot."""
    costs, copy = {}, bot.data_dir / "copy.sqlite3"

    async def run(*words, **env):
        before = _children_ms()
        job = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *words),
            cwd=bot.data_dir,
            env=bot.environment() | env,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        said, _ = await job.communicate()
        assert job.returncode == 0, said.decode()
        costs[f"seabattle {words[0]}"] = _children_ms() - before

    await run("--version")
    await run("simulate", "--games", "100")
    await run("doctor")
    await bot.stop()
    await run("backup", copy)
    await run("restore", copy, "--replace")
    if os.environ.get(PROGRAMS):
        with running_postgres() as server:
            await run("move-to-postgres", SEABATTLE_DATABASE_URL=server.new_database())
    return costs


def _children_ms():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (used.ru_utime + used.ru_stime)
