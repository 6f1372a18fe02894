"""Opening today's daily, and asking to be reminded of the next."""

from typing import Literal

from seabattle.features.daily import attempts, streak_reminders
from seabattle.members import access
from seabattle.play.session import peek

from ...words.daily import reminder_text
from ..commands import Command, Id
from ..scenes import Scene, Visit
from .game import open_game


class PlayToday(Command):
    do: Literal["today"]

    async def run(self, visit: Visit) -> Scene:
        place = await visit.place_to_play()
        game = await attempts.begin(visit.context, visit.member, place, resume=False)
        return await open_game(visit, game)


class Remind(Command):
    """Turn streak reminders on from a daily's result, in this tab's server."""

    do: Literal["remind"]
    game: Id

    async def run(self, visit: Visit) -> Scene:
        context, member, place = visit.context, visit.member, visit.place
        await peek(context, self.game, member)  # Refuses someone else's game.
        await access.require_in_channel(context, place, member.id)
        told = reminder_text(await streak_reminders.ask(context, member.id, place))
        scene = await open_game(visit, self.game)
        return scene._replace(data=scene.data | {"remarks": [visit.with_channels_named(told)]})
