"""Restoring a sample into an installation, and reading back what it holds."""

from datetime import UTC, datetime
from random import Random

from sqlalchemy import select

from seabattle.db import formats
from seabattle.db.tables import metadata
from seabattle.engine import GRID, Level
from seabattle.hosting.opening import RESTORED
from seabattle.model import Member, Place
from seabattle.play import battles
from tests.support.samples.make_sample import unpack
from tests.support.starting import play_computer

NOW = datetime(2026, 1, 1, 1, tzinfo=UTC)
LATEST = formats.known_formats()[-1]


def opened(installation):
    return installation.open(lambda: NOW, Random(1))


async def restore_sample(installation, version=LATEST):
    unpack(version, sample := installation.data_dir / "sample")
    await installation.restore(sample, NOW, replace=False)


async def contents(url):
    async with formats.maintenance(url, snapshot=True) as connection:
        return await formats.format_of(connection), {
            name: set(map(tuple, await connection.execute(select(table)))) - {(RESTORED, "yes")}
            for name, table in metadata.tables.items()
        }


async def lose_a_game(context, user_id):
    match = await play_computer(context, Member(user_id, "x"), Place(0, 1), GRID, Level.EASY)
    match = await battles.fire_salvo(context, match, 0, [GRID.squares[0]])
    return await battles.resign(context, match, 0)
