"""The calendar of a member's dailies, and playing a past one from it."""

from datetime import date
from typing import Literal

from seabattle.features.daily import archive
from seabattle.members import passes

from ..commands import Command
from ..scenes import Scene, Visit
from .game import open_game


class PlayPastDaily(Command):
    do: Literal["past-daily"]
    day: date

    async def run(self, visit: Visit) -> Scene:
        place = await passes.place_to_play(visit.context, visit.held)
        game = await archive.begin(visit.context, visit.member, place, self.day)
        return await open_game(visit, game)
