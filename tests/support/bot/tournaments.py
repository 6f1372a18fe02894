"""A tournament as its members see it."""

from bot.screens.controls import Control
from seabattle.features.events.tournament import tournaments
from tests.support.bot.world import Shown

TICK = 3
"""Seconds enough for the scheduler to attend to what has happened."""


class TournamentDriver:
    def __init__(self, world, post, players):
        self.world, self.post, self.players = world, post, {one.id: one for one in players}
        self.id = Control.parse(post.buttons["Join"]["custom_id"]).subject

    @classmethod
    async def opened(cls, world, *players, **options):
        """By the first player. With none given, Ann has a bye, and Bob meets Cat."""
        players = players or (world.ann, world.bob, world.cat)
        post = await players[0].slash("tournament", **{"rules": "grid"} | options)
        for player in players:
            await player.click(post, "Join")
        return cls(world, post, players)

    @classmethod
    async def started(cls, world, *players, **options):
        knockout = await cls.opened(world, *players, **options)
        await next(iter(knockout.players.values())).click(knockout.post, "Start")
        await world.pass_time(TICK)
        return knockout

    async def stored(self):
        return await tournaments.load(self.world.context, self.id)

    async def games(self):
        """Those under way, from the top of the bracket."""
        return [await self.world.match(one) for one in (await self.stored()).open_game_ids]

    def board_of(self, game):
        messages = self.world.env.backend.messages[game.place.channel_id]
        return Shown(self.world.env, messages[game.message_id])

    async def board(self):
        (game,) = await self.games()
        return self.board_of(game)

    async def resign(self, player):
        (game,) = (one for one in await self.games() if player.id in one.players)
        await player.resign(board := self.board_of(game))
        await self.world.pass_time(TICK)
        return board

    def news(self):
        """The messages other than the post that offer another tournament."""
        everything = self.world.public(next(iter(self.players.values())).channel)
        return [
            one for one in everything if "New tournament" in one.buttons and one.id > self.post.id
        ]


async def run_out_of_time(world, seconds):
    """Past the reminder, past the deadline, and on to the tournament's next step."""
    for step in (seconds - 20, 60, TICK):
        await world.pass_time(step)
