from datetime import datetime

from seabattle.model import Outage
from seabattle.storage import uptime
from seabattle.storage.database import Connection


async def last_beats(connection: Connection) -> dict[int, datetime]:
    oldest_first = sorted((await uptime.beats(connection)).items(), key=lambda beat: beat[1])
    return {shard: at for (_, shard), at in oldest_first}


async def outages_of(connection: Connection, shard: int, after: datetime) -> list[Outage]:
    found = (await uptime.shard_outages(connection)).items()
    return sorted(
        one for key, ones in found if key[1] == shard for one in ones if one.until >= after
    )
