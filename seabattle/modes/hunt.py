"""An open hunt's two kinds of game: a member's go at its fleet, and the hiding of that fleet."""

from datetime import datetime, timedelta
from types import MappingProxyType

from seabattle.language import phrase
from seabattle.model import Ending, Mode, PlayerAction, Timer
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.modes.mode import GameMode
from seabattle.modes.one_attempt import OneAttempt
from seabattle.storage import hunters, hunts
from seabattle.storage.database import Connection

BATCH_EDITS = timedelta(seconds=10)
"""A post is edited this long after a change, once for all the changes that come by then."""


class HuntAttempt(OneAttempt):
    name = Mode.HUNT
    actions = frozenset({PlayerAction.FIRE, PlayerAction.JOIN})
    refusals = MappingProxyType(
        {
            **GameMode.refusals,
            PlayerAction.SEE_FLEET: phrase("You have no fleet in a hunt: nobody fires back."),
            PlayerAction.RESIGN: phrase("A hunt needs no resigning. Leave it, or resume it."),
        }
    )
    play_again = NextStep.HUNT

    def timer(self, match: Match, now: datetime) -> Timer:
        """Keep the timer. It is a copy of the hunt's, so an outage puts both off equally."""
        return match.timer

    def check_in_time(self, match: Match, now: datetime) -> None:
        if now >= match.timer.deadline:
            raise NotNow(phrase("Time is up for this hunt."), next_step=NextStep.HUNT)

    async def record_result(self, connection: Connection, match: Match) -> Match:
        assert match.ended_at is not None
        if hunt_id := await hunters.hunt_of(connection, match.players[0], match.id):
            await hunts.request_refresh(connection, [hunt_id], match.ended_at + BATCH_EDITS)
            await hunters.set_score(connection, hunt_id, match.players[0], match.shots_fired)
        return match

    async def is_still_hunted(self, connection: Connection, match: Match, now: datetime) -> bool:
        """Whether the hunt is still open. An outage can keep it open past the stored deadline."""
        hunt_id = await hunters.hunt_of(connection, match.players[0], match.id)
        hunt = await hunts.load(connection, hunt_id) if hunt_id else None
        return hunt is not None and hunt.closed_at is None


class Hiding(GameMode):
    """Placing a fleet for an open hunt. It never leaves setup, and ends once the hunt is posted."""

    name = Mode.HIDING
    actions = frozenset({PlayerAction.SEE_FLEET, PlayerAction.HIDE_FLEET, PlayerAction.RESIGN})
    refusals = MappingProxyType(
        {
            **GameMode.refusals,
            PlayerAction.FIRE: phrase("You are hiding this fleet. It is the others who fire."),
        }
    )
    play_again = NextStep.HUNT
    one_to_a_channel = True

    def is_private(self, match: Match) -> bool:
        return True

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        return Ending.EXPIRED, None
