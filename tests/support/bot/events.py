"""Raids and arenas as their members see them."""

from seabattle.features.events.arena import arenas
from seabattle.play import watching
from tests.support.bot.world import ships, water

TICK = 2.5
"""Seconds enough for the scheduler to attend to what has happened."""


async def wait(world, seconds):
    """In the scheduler's own steps, so that everything happens in its order."""
    for _ in range(round(seconds / TICK)):
        await world.pass_time(TICK)


class Raid:
    def __init__(self, world, board):
        self.world, self.board, self.id = world, board, board.game_id

    @classmethod
    async def begun(cls, world, **options):
        return cls(world, await world.ann.slash("raid", **options))

    async def wave(self):
        (raid,) = (row for row in (await self.world.dump())["raids"] if row["event_id"] == self.id)
        return await self.world.match(raid["game_id"])

    async def fire(self, player, square):
        return await player.fire(await player.click(self.board, "Take a shot"), square)

    async def clear_a_wave(self, *players):
        for number, square in enumerate(ships(await self.wave(), 1)):
            panel = await self.fire(players[number % len(players)], square)
        return panel

    async def lose(self, player):
        """All but the last exchange is stored directly. The computer has one square left to try."""
        wave = await self.wave()
        *own, last = [*water(wave, 0), *ships(wave, 0)]
        *crew, spare = [*ships(wave, 1)[:-1], *water(wave, 1)]
        assert len(own) == len(crew) + 1
        assert last
        shots = [one for pair in zip(own, [*crew, None], strict=True) for one in pair if one]
        await self.world.overwrite(wave.id, first_side=1, shots=" ".join(map(str, shots)))
        return await player.slash("fire", square=str(spare))


class Arena:
    def __init__(self, world, post):
        self.world, self.post, self.id, self.panels = world, post, post.game_id, {}

    @classmethod
    async def opened(cls, world, *players, **options):
        arena = cls(world, await world.ann.slash("arena", **{"rules": "grid"} | options))
        await arena.join(*players)
        return arena

    async def join(self, *players):
        for player in players:
            self.panels[player] = await player.click(self.post, "Join")
        await self.world.pass_time(TICK)

    async def game_of(self, player):
        match_id = await watching.game_in(self.world.context, self.id, player.id)
        return match_id and await self.world.match(match_id)

    async def beat(self, loser):
        """A shot is fired, and the loser resigns on their panel."""
        match = await self.game_of(loser)
        (first,) = (one for one in self.panels if one.id == match.players[match.game.turn])
        await first.fire(self.panels[first], water(match, 1 - match.game.turn)[0])
        await loser.resign(self.panels[loser])

    async def points(self):
        arena = await arenas.look(self.world.context, self.id)
        return {one.member.name: one.points for one in arena.players}
