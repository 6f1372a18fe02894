"""Starting a practice game of Sonar."""

from typing import Literal

from seabattle.engine import Level
from seabattle.features.sonar import practice

from ..commands import Command
from ..scenes import Scene, Visit
from .game import open_game


class Practise(Command):
    do: Literal["sonar"]
    level: Literal["easy", "medium", "hard"] | None = None

    async def run(self, visit: Visit) -> Scene:
        place = await visit.place_to_play()
        level = Level(self.level) if self.level else None
        return await open_game(
            visit, await practice.begin(visit.context, visit.member, place, level)
        )
