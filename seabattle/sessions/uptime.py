"""Knowing when players could not reach the bot, so that the time can be given back."""

from datetime import datetime, timedelta

from seabattle.model import Outage, Shards
from seabattle.storage import uptime
from seabattle.storage.database import Database

BEAT = timedelta(seconds=10)
"""An outage is dated from the last heartbeat, so it errs by up to this, in players' favour."""

_KEEP_OUTAGES = timedelta(days=7)


class Uptime:
    """Outages are applied to a game when it is read, so a start never visits every game."""

    def __init__(self) -> None:
        self.serving = Shards(1, frozenset())
        """The shards that are connected and whose outages are on record."""
        self._outages: dict[int, list[Outage]] = {}
        self._last_beat: datetime | None = None

    def outages_for(self, guild_id: int) -> list[Outage]:
        return self._outages.get(self.serving.of(guild_id), [])

    def interrupt(self, shard: int | None = None) -> None:
        """A shard, or every shard, has been out of reach since its last heartbeat."""
        left = frozenset() if shard is None else self.serving.ids - {shard}
        self.serving = self.serving._replace(ids=left)

    async def beat(self, database: Database, connected: Shards, now: datetime) -> None:
        """Record that these shards are up, and an outage for each one that was not."""
        returned = connected.ids - self.serving.ids
        if returned or self._last_beat is None or now - self._last_beat >= BEAT:
            try:
                await self._write_beat(database, connected, returned, now)
            except Exception:
                self.interrupt()  # Nobody can fire while nothing can be stored.
                raise
            self._last_beat = now
        self.serving = connected

    async def _write_beat(
        self, database: Database, connected: Shards, returned: frozenset[int], now: datetime
    ) -> None:
        outages = {}
        async with database.write() as connection:
            beats = await uptime.last_beats(connection) if returned else {}
            for shard in sorted(returned):
                # A shard has no heartbeat of its own just after the shard count has grown.
                since = beats.get(shard) or min(beats.values(), default=now)
                if since < now:
                    await uptime.add_outage(connection, shard, Outage(since, now))
                outages[shard] = await uptime.outages_of(connection, shard, now - _KEEP_OUTAGES)
            await uptime.beat(connection, connected.ids, now)
        self._outages |= outages
