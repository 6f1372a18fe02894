"""Knowing when players could not reach the bot, so that the time can be given back."""

import time
from datetime import datetime, timedelta
from math import gcd

from seabattle.db.database import Connection, Database
from seabattle.model import Outage, Shards
from seabattle.model.places import SNOWFLAKE_TIME
from seabattle.runtime import clock_repair, outages
from seabattle.runtime.outages import ShardKey

BEAT = timedelta(seconds=10)
"""The time between heartbeats. An outage is dated from the last one, which favours players."""
_MISSED_BEATS = 2

_KEEP_OUTAGES = timedelta(days=7)


SMALLEST_STEP = 5
"""The least clock jump, in seconds. Less is drift, or the time between reading two clocks."""
DOUBT_SECONDS = 300
"""How long to distrust a clock that jumped ahead, before assuming that the machine slept."""


class ClockWatch:
    """Notices when the wall clock jumps, by comparing it with the monotonic clock."""

    def __init__(self) -> None:
        self._offset: float | None = None
        self._doubted_until = 0.0

    @property
    def trusts_the_date(self) -> bool:
        """Whether to post, expire and delete by date. False for a while after a jump ahead."""
        return time.monotonic() >= self._doubted_until

    def start(self, now: datetime) -> None:
        if self._offset is None:
            self._offset = now.timestamp() - time.monotonic()

    def has_stepped(self, now: datetime) -> bool:
        """Whether the wall clock has jumped since the last call."""
        if self._offset is None:
            return False
        before, self._offset = self._offset, now.timestamp() - time.monotonic()
        if abs(self._offset - before) < SMALLEST_STEP:
            return False
        self._doubted_until = time.monotonic() + DOUBT_SECONDS if self._offset > before else 0.0
        return True


class Uptime:
    """Records outages. They are applied as each game is read, so a restart need not load any."""

    def __init__(self) -> None:
        self.serving = Shards(1, frozenset())
        """The shards that are connected and whose outages are on record."""
        self._serving_next = self.serving
        """What `serving` becomes once the heartbeat under way is stored."""
        self.clock = ClockWatch()
        self._by_shard: dict[ShardKey, list[Outage]] = {}
        self._by_server: dict[int, list[Outage]] = {}
        self._unavailable_since: dict[int, datetime] = {}
        self._silent_since: dict[int, datetime] = {}
        """The last heartbeat of each other process's shard that has missed some."""
        self._unsaved: list[tuple[int, Outage]] = []
        self._next_beat = 0.0

    def outages_for(self, guild_id: int, now: datetime | None = None) -> list[Outage]:
        """A server's outages, oldest first. With `now`, an ongoing one counts up to then."""
        found = self.own_outages(guild_id, now)
        for (total, shard), of_shard in self._by_shard.items():
            if guild_id // SNOWFLAKE_TIME % total == shard:
                found += _up_to(now, of_shard, None)
        found += _up_to(now, [], self._silent_since.get(self.serving.of(guild_id)))
        return sorted(found)

    def own_outages(self, guild_id: int, now: datetime | None) -> list[Outage]:
        """Those of one server alone, or of `TOUCH_BOARD`, without those of any shard."""
        ended = self._by_server.get(guild_id, [])
        return _up_to(now, ended, self._unavailable_since.get(guild_id))

    def is_unavailable(self, guild_id: int) -> bool:
        return guild_id in self._unavailable_since

    def set_available(self, guild_id: int, available: bool, now: datetime) -> None:
        """Start or end an outage of one server, which Discord can lose while the rest carry on."""
        if not available:
            self._unavailable_since.setdefault(guild_id, now)
        elif since := self._unavailable_since.pop(guild_id, None):
            self._by_server.setdefault(guild_id, []).append(outage := Outage(since, now))
            self._unsaved.append((guild_id, outage))

    def interrupt(self, shard: int | None = None) -> None:
        """Count a shard, or with None every shard, as out of reach since its last heartbeat."""
        self.serving, self._serving_next = (
            one._replace(ids=frozenset() if shard is None else one.ids - {shard})
            for one in (self.serving, self._serving_next)
        )

    def is_in_doubt(self, guild_id: int, now: datetime) -> bool:
        """Whether a server may be in an outage that is not on record yet, or not over."""
        if self.clock.has_stepped(now):
            self.interrupt()
        is_interrupted = self._next_beat and self.serving.of(guild_id) not in self.serving.ids
        return bool(is_interrupted) or self.is_unavailable(guild_id)

    async def beat(self, database: Database, connected: Shards, now: datetime) -> None:
        """Record that these shards are up, and an outage for each one that was not."""
        self.clock.start(now)
        if self.clock.has_stepped(now):
            self.interrupt()
        returned, self._serving_next = connected.ids - self.serving.ids, connected
        if returned or self._unsaved or time.monotonic() >= self._next_beat:
            try:
                await self._write_beat(database, connected, returned, now)
            except Exception:
                self.interrupt()  # Nobody can fire while nothing can be stored.
                raise
            self._next_beat = time.monotonic() + BEAT.total_seconds()
        self.serving = self._serving_next

    async def forget_old_outages(self, database: Database, now: datetime) -> None:
        async with database.write() as connection:
            await outages.forget_outages(connection, now - _KEEP_OUTAGES)
            await self._read_outages(connection, self.serving, now)

    async def _write_beat(
        self, database: Database, connected: Shards, returned: frozenset[int], now: datetime
    ) -> None:
        ended = list(self._unsaved)
        going_on = [(key, Outage(since, now)) for key, since in self._unavailable_since.items()]
        async with database.write() as connection:
            for guild_id, outage in ended + going_on:
                await outages.add_server_outage(connection, guild_id, outage)
            if returned:
                await _record_absence(connection, connected._replace(ids=returned), now)
            if returned or database.is_shared:
                await self._read_outages(connection, connected, now)
            await outages.beat(connection, connected.ids, now, connected.total)
        del self._unsaved[: len(ended)]

    async def _read_outages(self, connection: Connection, own: Shards, now: datetime) -> None:
        """Read every server's outages, since a page may play a game that another process times."""
        self._silent_since = {
            shard: at
            for (total, shard), at in (await outages.beats(connection)).items()
            if total == own.total and shard not in own.ids and now - at > _MISSED_BEATS * BEAT
        }
        self._by_shard = await outages.outages_by_shard(connection)
        self._by_server = await outages.outages_by_server(connection)
        for guild_id, outage in self._unsaved:
            self._by_server.setdefault(guild_id, []).append(outage)


def _up_to(now: datetime | None, ended: list[Outage], going_since: datetime | None) -> list[Outage]:
    """Outages that have ended and, if `now` is given, one that is going on."""
    if now:
        # One that ends in the future was dated by a wrong clock.
        ended = [one if one.until <= now else Outage(one.since, now) for one in ended]
        ended += [Outage(going_since, now)] if going_since else []
    return [one for one in ended if one.since < one.until]


async def _record_absence(connection: Connection, shards: Shards, now: datetime) -> None:
    beats = await outages.beats(connection)
    last_served = {shard: _last_served(beats, shards.total, shard) or now for shard in shards.ids}
    if max(last_served.values()) > now + timedelta(seconds=SMALLEST_STEP):
        await clock_repair.repair(connection, shards, now)
    for shard, since in sorted(last_served.items()):
        if since < now:
            await outages.add_outage(connection, shard, Outage(since, now), shards.total)


def _last_served(beats: dict[ShardKey, datetime], total: int, shard: int) -> datetime | None:
    """When all of a shard's servers were last up, under whichever number of shards."""
    times = []
    for other_total in {key[0] for key in beats}:
        # Two shards have servers in common if their numbers agree modulo this.
        common = gcd(total, other_total)
        overlapping = [(other_total, one) for one in range(shard % common, other_total, common)]
        if all(key in beats for key in overlapping):
            times.append(min(beats[key] for key in overlapping))
    return max(times, default=min(beats.values(), default=None))
