"""One wave of a raid: a game between a whole channel's crew and the computer."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from seabattle.db.database import Connection
from seabattle.engine import Game, Level, Square, View
from seabattle.features.computer.firing import fire_back
from seabattle.features.events import event_members, events, joining
from seabattle.features.events.event import Event
from seabattle.features.events.raid import RAID, shots
from seabattle.language import phrase, plural_phrase
from seabattle.members.passes import NOWHERE
from seabattle.model import Member, Place, PlayerAction, Seat
from seabattle.model.match import Match
from seabattle.model.refusals import NotNow, WrongPlace
from seabattle.play import current_games, matches
from seabattle.play.mode import CREW, GameMode
from seabattle.runtime.context import Context

LEVELS = (Level.EASY, Level.MEDIUM, Level.NORMAL, Level.HARD, Level.EXPERT)
"""The computer's level in each wave. It stays at the last."""
RELOAD = timedelta(seconds=10)
"""How long a member waits after a shot, unless someone else fires first."""


class WaveCleared(NotNow):
    def __init__(self) -> None:
        super().__init__(phrase("That wave is sunk already. Here comes the next!"))


class RaidWave(GameMode):
    """No member is seated in it, and its raid's post is its board. It counts in no stats."""

    name = RAID
    actions = frozenset({PlayerAction.FIRE})
    has_crew = True

    def has_public_board(self, match: Match) -> bool:
        return False

    def view_for(self, match: Match, side: int | None) -> View:
        """Show the crew's fleet to everyone."""
        return super().view_for(match, CREW)

    async def admit(
        self, context: Context, match: Match, member: Member, place: Place | None
    ) -> None:
        """Let in anyone in the raid's channel, and on the page, anyone who has opened it there."""
        if place is None:
            await joining.require_may_play_on_page(context, _raid_id(match), member.id, NOWHERE)
        elif place != match.place:
            raise WrongPlace(match.place)

    async def check_shot(
        self, context: Context, match: Match, shooter: Member | None, squares: Sequence[Square]
    ) -> None:
        if match.winner == CREW:
            raise WaveCleared
        if match.is_over:
            raise NotNow(phrase("This raid is over."))
        if len(squares) != 1:
            raise NotNow(phrase("This game is played one shot at a time."))
        if (at := squares[0]) in match.game.target_of(CREW).tried:
            raise NotNow(phrase("The crew has fired at {square} already. Pick another.", square=at))
        async with context.database.read() as connection:
            latest = await shots.latest_shot(connection, _raid_id(match))
        if latest and shooter and latest.user_id == shooter.id:
            _require_reloaded(latest.fired_at, context.now())

    async def reply(self, context: Context, match: Match) -> Game:
        return await fire_back(context, match)

    async def record_shot(
        self,
        context: Context,
        connection: Connection,
        before: Match,
        after: Match,
        shooter: Member | None,
    ) -> None:
        """Store who fired and the score, and bring on the next wave if this one is cleared."""
        assert shooter is not None
        raid, now = await events.load_in(context, connection, _raid_id(before)), context.now()
        shot = after.game.target_of(CREW).shots[-1]
        await event_members.put(connection, raid, shooter)
        await shots.add_shot(connection, before, shooter.id, shot, now)
        if shot.sunk:
            game_id, waves, sinkings = await shots.progress(connection, raid.id)
            if after.winner == CREW:
                game_id = await add_wave(context, connection, raid, waves := waves + 1)
                await current_games.pass_on(connection, after.id, game_id)
            await shots.save_progress(
                connection, raid, shots.Progress(game_id, waves, sinkings + 1)
            )
        await events.request_edit(connection, raid, now)
        await events.note_change(connection, raid.id)


async def add_wave(context: Context, connection: Connection, raid: Event, cleared: int) -> int:
    """Store the wave that follows so many cleared ones, and return its game's id."""
    crew, level = Seat(ready=True), LEVELS[min(cleared, len(LEVELS) - 1)]
    new = matches.dealt(context, RAID, raid.place, raid.rules, (crew, crew))
    new = matches.in_battle(replace(new, level=level, event_id=raid.id), context.now())
    return (await matches.add(context, connection, new)).id


def _require_reloaded(fired_at: datetime, now: datetime) -> None:
    left = math.ceil((fired_at + RELOAD - now).total_seconds())
    if 0 < left <= RELOAD.total_seconds():
        raise NotNow(
            plural_phrase(
                "Reloading: fire again after someone else, or in {count} second.",
                "Reloading: fire again after someone else, or in {count} seconds.",
                left,
            )
        )


def _raid_id(wave: Match) -> int:
    assert wave.event_id is not None, "every wave has its raid"
    return wave.event_id
