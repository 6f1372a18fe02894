"""Members who raid by buttons alone, and the audit of what they did."""

import re
from collections import Counter

from tests.support.process.playing import key_towards, ship_squares_left
from tests.support.process.tournaments import labels_of


def keys_on(message):
    """The keys worth a tap: a wounded ship's squares or an open column's, or else the columns."""
    labels = labels_of(message)
    squares = [one for one in labels if re.fullmatch(r"[A-J]\d+", one)]
    return squares or [one for one in labels if len(one) == 1]


def post_with(channel, label):
    shown = (one for one in reversed(channel.stored.values()) if not one.ephemeral)
    return next((one for one in shown if label in labels_of(one)), None)


class Raiders:
    """One raid after another, in one channel."""

    def __init__(self, crowd):
        self.crowd, self.rng, self.store = crowd, crowd.rng, crowd.store
        self.channel, self._panels = crowd.guild.add_channel(), {}
        self.users = [crowd.discord.add_user(name) for name in ("ann", "bob", "cat")]

    def works(self):
        return list(map(self._play, self.users))

    async def happened(self):
        return {
            "raid shots": len(await self.store.rows("raid_shots")),
            "raid waves sunk": sum(row.waves for row in await self.store.rows("raids")),
        }

    async def audit(self):
        """With the bot running: each raid has one post, and its score follows from its waves."""
        await self.store.hurry("posts", "refresh_at")
        await self.store.until(
            "posts", lambda rows: all(r.message_id is not None for r in rows if r.kind == "raid")
        )
        posted = Counter(key.custom_id for one in self.channel.messages for key in one.buttons)
        for raid in await self.store.events("raid", "raids"):
            assert posted[f"sb:raid-status:{raid.id}:0:"] == 1, raid
            await check_raid(self.store, raid)

    async def _play(self, user):
        while True:
            panel = self._panels.get(user)
            if panel and keys_on(panel):
                await self.crowd.attempt(user.click(panel, self._key_on(panel)))
            elif post := post_with(self.channel, "Take a shot"):
                self._panels[user] = await self.crowd.attempt(user.click(post, "Take a shot"))
            elif user is self.users[0]:
                await self.crowd.attempt(user.slash(self.channel, "seabattle raid", rules="grid"))
            await self.crowd.think()

    def _key_on(self, panel):
        waves = (self.crowd.match_of(row) for row in self.crowd.open_games if row.mode == "raid")
        return key_to_tap(panel, next(waves, None), self.rng)


def key_to_tap(message, match, rng):
    """Mostly a key that leads to a ship, so that a game takes only a few lives."""
    squares = ship_squares_left(match, match.side_to_fire) if match and rng.random() < 0.8 else []
    keys = [key for key in (key_towards(message, at) for at in squares) if key]
    return max(keys, key=len) if keys else rng.choice(keys_on(message))


async def check_raid(store, raid):
    """Its score, and its record of who fired, follow from its waves."""
    waves = await store.matches(f"event_id = {raid.id}")
    fired = [shot for wave in waves for shot in wave.game.target_of(0).shots]
    assert len(await store.rows("raid_shots", f"event_id = {raid.id}")) == len(fired)
    assert raid.sinkings == sum(bool(shot.sunk) for shot in fired)
    assert raid.waves == len(waves) - 1 == sum(one.winner == 0 for one in waves)
