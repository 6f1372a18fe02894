"""Playing through the loopback Discord, and looking into the database beside the bot."""

import asyncio
from contextlib import suppress
from tempfile import NamedTemporaryFile
from types import SimpleNamespace

from sqlalchemy import select, text

from bot.screens.controls import Control
from seabattle.db.formats import maintenance
from seabattle.db.tables import metadata
from seabattle.hosting.declarations import load_declarations
from seabattle.hosting.installation import Installation
from seabattle.model import StorageUnavailable
from seabattle.play import games
from tests.support.loopback.forking import Forked

load_declarations()


def control_of(message):
    return Control.parse(message.buttons[0].custom_id)


def first_enabled(message):
    return next(button.label for button in message.buttons if not button.disabled)


async def start(user, channel, **options):
    """A Classic game against the computer, up to its first shot."""
    opening = await user.click(
        (await user.slash(channel, "seabattle new", **options)).message, "Start battle"
    )
    await user.discord.until(lambda: not opening.message.ephemeral)
    return opening.message


async def aim(user, board):
    """Tap a column if need be, and name a square that one more tap will fire at."""
    if first_enabled(board).isalpha():
        await user.click(board, first_enabled(board))
    return first_enabled(board)


async def fire(user, board):
    return await user.click(board, await aim(user, board))


async def play_a_whole_game(discord):
    channel, ann = discord.add_guild().add_channel(), discord.add_user("ann")
    board = (await ann.slash(channel, "seabattle new", rules="grid", level="easy")).message
    while "wins" not in board.content:
        await fire(ann, board)
    assert board.files[0].bytes.startswith(b"\x89PNG")
    review = (await ann.click(board, "Review")).message
    replay = (await ann.click(review, "Replay")).message
    await discord.until(lambda: replay.files[0].bytes.startswith(b"GIF"))


async def duel(one, other, channel, **options):
    """A Grid duel, one shot a turn: its board, who fires first, and who second."""
    options |= {"opponent": other, "rules": "grid", "extra_shot": False}
    board = (await one.slash(channel, "seabattle challenge", **options)).messages[0]
    await other.click(board, "Accept")
    return (board, one, other) if f"**{one.name} to fire" in board.content else (board, other, one)


class Store:
    def __init__(self, bot):
        self.url = Installation(bot.data_dir, bot.env.get("SEABATTLE_DATABASE_URL")).url

    async def match(self, match_id):
        return await self._do(lambda connection: games.load(connection, match_id), snapshot=True)

    async def rows(self, table):
        query = select(metadata.tables[table])
        return list(await self._do(lambda connection: connection.execute(query), snapshot=True))

    async def snapshot(self, *tables):
        """The rows of several tables as they were at one moment."""

        async def read(connection):
            return [list(await connection.execute(select(metadata.tables[one]))) for one in tables]

        return await self._do(read, snapshot=True)

    async def events(self, kind, own_table=None):
        """The events of one kind, each with its row in that kind's own table."""
        own = (
            {row.event_id: row._asdict() for row in await self.rows(own_table)} if own_table else {}
        )
        found = (row for row in await self.rows("events") if row.kind == kind)
        return [SimpleNamespace(**(own.get(row.id, {}) | row._asdict())) for row in found]

    async def posts(self, kind):
        """The messages of this kind's posts that are up, by their subjects."""
        rows = await self.rows("posts")
        return {row.subject: row.message_id for row in rows if row.kind == kind and row.message_id}

    async def run(self, statement):
        """A busy bot can keep a second writer waiting for longer than one try does."""
        async with asyncio.timeout(30):
            while True:
                with suppress(StorageUnavailable):
                    return await self._do(lambda connection: connection.execute(text(statement)))

    async def _do(self, work, snapshot=False):
        """Never cut short by a cancelled caller, which could leave the file locked."""

        async def whole():
            async with maintenance(self.url, snapshot=snapshot) as connection:
                return await work(connection)

        return await asyncio.shield(whole())

    async def hurry(self, table, column):
        """Make what is waiting fall due now, in place of waiting for it."""
        await self.run(f"UPDATE {table} SET {column} = 0 WHERE {column} IS NOT NULL")

    async def expire(self, match_id):
        """Put a game just past its deadline, with the reminder behind it."""
        await self.run(
            "UPDATE games SET deadline = 0, wake_at = 0, reminded = true "
            f"WHERE id = {match_id} AND ended_at IS NULL"
        )

    async def until(self, table, predicate, seconds=30):
        async with asyncio.timeout(seconds):
            while not predicate(await self.rows(table)):
                await asyncio.sleep(0.05)


async def command(bot, *arguments, **env):
    """Run `seabattle` as the bot would be run: the exit code and all that it printed."""
    with NamedTemporaryFile("r", encoding="utf-8") as output:
        words = [str(argument) for argument in arguments]
        process = Forked(words, bot.data_dir, bot.environment() | env, output.name)
        return await asyncio.wait_for(process.wait(), 60), output.read()
