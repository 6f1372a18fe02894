"""Opening today's daily."""

from typing import Literal

from seabattle.features.daily import attempts
from seabattle.members import passes

from ..commands import Command
from ..scenes import Scene, Visit
from .game import open_game


class PlayToday(Command):
    do: Literal["today"]

    async def run(self, visit: Visit) -> Scene:
        place = await passes.place_to_play(visit.context, visit.held)
        game = await attempts.begin(visit.context, visit.member, place, resume=False)
        return await open_game(visit, game)
