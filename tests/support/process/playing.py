"""Playing through the loopback Discord, and looking into the database beside the bot."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from tempfile import NamedTemporaryFile
from types import SimpleNamespace

from sqlalchemy import Date, select, text

from bot.screens.controls import Control
from seabattle.db.engines import maintenance_engine, reading_engine
from seabattle.db.formats import maintenance
from seabattle.db.tables import metadata
from seabattle.hosting.declarations import load_declarations
from seabattle.hosting.installation import Installation
from seabattle.model import StorageUnavailable
from seabattle.play.game_rows import from_row
from tests.support.loopback.forking import Forked

load_declarations()

LONGEST_WAIT = 240
"""Seconds to wait for what must happen, however busy the machine is."""


def control_of(message):
    return Control.parse(message.buttons[0].custom_id)


def first_enabled(message):
    return next(button.label for button in message.buttons if not button.disabled)


def key_towards(message, square):
    """The key to tap to fire at a square: its own or its column's. None if it takes no shot."""
    keys = {button.label: not button.disabled for button in message.buttons}
    key = str(square) if str(square) in keys else str(square)[0]
    return key if keys.get(key) else None


def ship_squares_left(match, side):
    """The squares of the other side's ships that this side has yet to hit."""
    tried = match.game.target_of(side).tried
    return [at for ship in match.game.fleets[1 - side] for at in ship.squares if at not in tried]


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


def match_in(row):
    """A column that an earlier format lacks reads as None."""
    return from_row(defaultdict(lambda: None, row._asdict()))


class Store:
    """Its reads and writes are never cut short by a cancelled caller, which could leave a lock."""

    def __init__(self, bot):
        self.url = Installation(bot.data_dir, bot.env.get("SEABATTLE_DATABASE_URL")).url
        self._engine = maintenance_engine(self.url, snapshot=True)
        self._pooled = None

    @asynccontextmanager
    async def connected(self):
        """Keep connections open for reading, which is quicker.

        Leave this before a kill. Or SQLite would recover its log here, and never in the bot.
        """
        unpooled = self._engine
        self._pooled = self._engine = self._pooled or reading_engine(self.url)
        try:
            yield
        finally:
            self._engine = unpooled
            async with asyncio.timeout(LONGEST_WAIT):
                while self._pooled.pool.checkedout():
                    await asyncio.sleep(0.002)
            await self._pooled.dispose()

    async def match(self, match_id):
        return next(iter(await self.matches(f"id = {match_id}")), None)

    async def matches(self, where="true"):
        return list(map(match_in, await self.games(where)))

    async def games(self, where="true"):
        """Rows of games as the database holds them, in any format."""
        query = text(f"SELECT * FROM games WHERE {where} ORDER BY id").columns(day=Date)
        return await asyncio.shield(self._read(query))

    async def rows(self, table, where="true"):
        return await asyncio.shield(self._read(select(metadata.tables[table]).where(text(where))))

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
        async with asyncio.timeout(LONGEST_WAIT):
            while True:
                with suppress(StorageUnavailable):
                    return await asyncio.shield(self._write(statement))

    async def _write(self, statement):
        async with maintenance(self.url) as connection:
            await connection.execute(text(statement))

    async def _read(self, query):
        async with self._engine.connect() as connection:
            return list(await connection.execute(query))

    async def hurry(self, table, column):
        """Make what is waiting fall due now, in place of waiting for it."""
        await self.run(f"UPDATE {table} SET {column} = 0 WHERE {column} IS NOT NULL")

    async def expire(self, match_id):
        """Put a game just past its deadline, with the reminder behind it."""
        await self.run(
            "UPDATE games SET deadline = 0, wake_at = 0, reminded = true "
            f"WHERE id = {match_id} AND ended_at IS NULL"
        )

    async def until(self, table, predicate):
        async with asyncio.timeout(LONGEST_WAIT):
            while not predicate(await self.rows(table)):
                await asyncio.sleep(0.05)


async def command(bot, *arguments, **env):
    """Run `seabattle` as the bot would be run: the exit code and all that it printed."""
    with NamedTemporaryFile("r", encoding="utf-8") as output:
        words = [str(argument) for argument in arguments]
        process = Forked(words, bot.data_dir, bot.environment() | env, output.name)
        return await asyncio.wait_for(process.wait(), 60), output.read()
