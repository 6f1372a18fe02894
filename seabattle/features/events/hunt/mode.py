"""An open hunt's two kinds of game: a member's go at its fleet, and the hiding of that fleet."""

from datetime import datetime
from types import MappingProxyType

from seabattle.db.database import Connection
from seabattle.features.events import event_members, events
from seabattle.features.events.hunt import HIDING, HUNT
from seabattle.features.events.kind import KINDS
from seabattle.language import phrase
from seabattle.model import Ending, PlayerAction, Timer
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play.mode import GameMode, OneAttempt
from seabattle.runtime.context import Context


class HuntAttempt(OneAttempt):
    name = HUNT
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

    async def record_result(self, context: Context, connection: Connection, match: Match) -> Match:
        hunt = await events.find(connection, match.event_id or 0)
        if hunt and not match.has_shut_out_player:
            await event_members.note(connection, hunt.id, match.players[0], score=match.shots_fired)
            await events.request_edit(connection, hunt, context.now() + KINDS[HUNT].gather_edits)
            await events.note_change(connection, hunt.id)
        return match

    async def is_still_hunted(self, connection: Connection, match: Match, now: datetime) -> bool:
        """Whether the hunt is still open. An outage can keep it open past the stored deadline."""
        hunt = await events.find(connection, match.event_id or 0)
        return hunt is not None and hunt.is_open


class Hiding(GameMode):
    """Placing a fleet for an open hunt. It never leaves setup, and ends once the hunt is posted."""

    name = HIDING
    actions = frozenset({PlayerAction.SEE_FLEET, PlayerAction.HIDE_FLEET, PlayerAction.RESIGN})
    refusals = MappingProxyType(
        {
            **GameMode.refusals,
            PlayerAction.FIRE: phrase("You are hiding this fleet. It is the others who fire."),
        }
    )
    play_again = NextStep.HUNT
    is_battle = False
    one_to_a_channel = True
    managers_may_end = False

    def is_private(self, match: Match) -> bool:
        return True

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        return Ending.EXPIRED, None
