"""A member's one private go at the fleet of the day. Nobody fires back."""

from dataclasses import replace
from datetime import datetime
from types import MappingProxyType

from seabattle.db.database import Connection
from seabattle.features.daily import DAILY, daily_scores, puzzles
from seabattle.features.daily.daily_scores import count_score
from seabattle.language import phrase
from seabattle.model import PlayerAction, Timer
from seabattle.model.feats import Feat
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play.mode import GameMode, OneAttempt
from seabattle.runtime.context import Context
from seabattle.times.days import over_everywhere


class Daily(OneAttempt):
    name = DAILY
    actions = frozenset({PlayerAction.FIRE, PlayerAction.SHARE})
    refusals = MappingProxyType(
        {
            **GameMode.refusals,
            PlayerAction.SEE_FLEET: phrase("You have no fleet in the daily: nobody fires back."),
            PlayerAction.RESIGN: phrase("The daily needs no resigning. Leave it, or resume it."),
        }
    )
    play_again = NextStep.DAILY
    has_fixed_deadline = True

    async def is_still_hunted(self, connection: Connection, match: Match, now: datetime) -> bool:
        return now < over_everywhere(daily_scores.day_of(match))

    def timer(self, match: Match, now: datetime) -> Timer:
        return replace(match.timer, since=now)

    def check_in_time(self, match: Match, now: datetime) -> None:
        if now >= match.timer.deadline:
            raise NotNow(phrase("Time is up for that day's fleet."), next_step=NextStep.DAILY)

    async def record_result(self, context: Context, connection: Connection, match: Match) -> Match:
        assert match.ended_at is not None
        server_id = None if match.has_shut_out_player else match.place.server_id
        await count_score(connection, match, server_id, match.ended_at)
        return match

    async def par(self, connection: Connection, match: Match) -> float | None:
        return await puzzles.par_of(connection, daily_scores.day_of(match))

    async def feats(self, connection: Connection, match: Match) -> list[Feat]:
        is_under_par = match.shots_fired < (await self.par(connection, match) or 0)
        return [Feat.DAILY, Feat.UNDER_PAR] if is_under_par else [Feat.DAILY]
