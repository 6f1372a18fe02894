"""Members who raid and play an arena by buttons alone, and the audit of what they did."""

import asyncio
import re
from collections import Counter
from contextlib import suppress

from tests.support.process.tournaments import labels_of


def keys_on(message):
    """The keys worth a tap: a wounded ship's squares or an open column's, or else the columns."""
    labels = labels_of(message)
    squares = [one for one in labels if re.fullmatch(r"[A-J]\d+", one)]
    return squares or [one for one in labels if len(one) == 1]


def post_with(channel, label):
    return next((one for one in reversed(channel.messages) if label in labels_of(one)), None)


class EventPlayers:
    """A raid in one channel and an arena in another, for a crowd whose bot keeps being killed."""

    def __init__(self, crowd):
        self.rng, self.store = crowd.rng, crowd.store
        self.raid, self.arena = crowd.guild.add_channel(), crowd.guild.add_channel()
        self.users = [crowd.discord.add_user(name) for name in ("ann", "bob", "cat")]
        self.summary, self._panels = "", {}

    def start(self):
        ways = [(self.raid, "raid", "Take a shot"), (self.arena, "arena", "Join")]
        return [asyncio.create_task(self._play(user, *way)) for user in self.users for way in ways]

    async def _play(self, user, channel, command, way_in):
        while True:
            panel = self._panels.get((user, command))
            with suppress(TimeoutError):  # A tap that gets no answer is tried again.
                if keys := keys_on(panel) if panel else []:
                    await user.click(panel, self.rng.choice(keys)).answered(2)
                elif post := post_with(channel, way_in):
                    answer = await user.click(post, way_in).answered(2)
                    self._panels[user, command] = answer.message
                elif user is self.users[0]:
                    await user.slash(channel, f"seabattle {command}", rules="grid").answered(2)
            await asyncio.sleep(0.15)

    async def audit(self):
        """With the bot running: each event has one post, and its scores follow from its games."""
        await self.store.hurry("posts", "refresh_at")
        await self.store.until(
            "posts",
            lambda rows: all(
                row.message_id is not None for row in rows if row.kind in ("raid", "arena")
            ),
        )
        events = await self.store.events("raid", "raids") + await self.store.events("arena")
        games = [one for one in await self.store.rows("games") if one.mode in ("raid", "arena")]
        posted = Counter(
            button.custom_id
            for message in (*self.raid.messages, *self.arena.messages)
            for button in message.buttons
        )
        for event in events:
            own = [one for one in games if one.event_id == event.id]
            marker = "raid-status" if event.kind == "raid" else "arena-table"
            assert posted[f"sb:{marker}:{event.id}:0:"] == 1, event
            await (self._check_raid if event.kind == "raid" else self._check_arena)(event, own)
        kinds = Counter(event.kind for event in events)
        played = Counter(one.mode for one in games if one.ended_at)
        self.summary = f"{dict(kinds)} add up, with these games finished: {dict(played)}."

    async def _check_raid(self, raid, waves):
        rows = [row for row in await self.store.rows("raid_shots") if row.event_id == raid.id]
        fired = [(await self.store.match(one.id)).game.target_of(0).shots for one in waves]
        assert len(rows) == sum(map(len, fired))
        assert raid.sinkings == sum(bool(shot.sunk) for shots in fired for shot in shots)
        assert raid.waves == len(waves) - 1 == sum(one.winner == 0 for one in waves)

    async def _check_arena(self, arena, games):
        points, streaks = Counter(), Counter()
        counted = [one for one in games if one.winner is not None and one.ended_at < arena.deadline]
        for game in sorted(counted, key=lambda one: one.ended_at):
            winner, loser = (game.player_0, game.player_1)[:: -1 if game.winner else 1]
            points[winner] += 4 if streaks[winner] >= 2 else 2
            streaks[winner], streaks[loser] = streaks[winner] + 1, 0
        rows = [row for row in await self.store.rows("event_members") if row.event_id == arena.id]
        assert {row.user_id: row.score for row in rows if row.score} == points
        playing = [
            one for game in games if not game.ended_at for one in (game.player_0, game.player_1)
        ]
        assert len(playing) == len(set(playing))
