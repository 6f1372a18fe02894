"""How a hunt runs: each member who joins gets one go at its fleet, until its time is up."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import select, update

from seabattle.db.database import Connection
from seabattle.features.events.event import OPEN_STAGES, Event, EventMember, Stage
from seabattle.features.events.hunt import HUNT, hunts
from seabattle.features.events.hunt.hunts import MAX_OPEN_HUNTS
from seabattle.features.events.hunt.tables import hunt_fleets
from seabattle.features.events.kind import EventKind, Limit
from seabattle.features.events.tables import event_members
from seabattle.features.events.tables import events as events_table
from seabattle.language import phrase, plural_phrase
from seabattle.members.traces import Trace
from seabattle.model import Ending, HeldUp, Member, Place
from seabattle.model.refusals import NextStep, NotNow, NotYours
from seabattle.play import games, lobby, matches
from seabattle.play.tables import games as games_table
from seabattle.runtime import hooks
from seabattle.runtime.context import Context

_KNEW_THE_FLEET = Trace("hunt:{}:{}")
"""An open hunt, and a member who hunted or hid its fleet and then deleted their data."""


class HuntKind(EventKind):
    name = HUNT
    is_over = phrase("Time is up for this hunt.")
    is_gone = phrase("That hunt is no longer stored.")
    wrong_channel = staticmethod(
        lambda channels: phrase(
            "In this server, hunts are posted in {channels}. Go there.", channels=channels
        )
    )
    play_again = NextStep.HUNT
    needs_server = False
    most_per_organiser = Limit(
        MAX_OPEN_HUNTS,
        plural_phrase(
            "You have {count} hunt open here, which is the limit. Wait until it closes.",
            "You have {count} hunts open here, which is the limit. Wait until one closes.",
            MAX_OPEN_HUNTS,
        ),
    )
    fewest_wins = True
    gather_edits = timedelta(seconds=10)
    look_for_post_after = timedelta(seconds=40)

    def organiser_scope(self, place: Place) -> int:
        return place.channel_id

    def counts_towards_limits(self, event: Event) -> bool:
        return not event.is_post_lost

    def is_on_offer(self, event: Event, now: datetime) -> bool:
        return event.message_id is not None and now < event.ends_at

    async def admit(
        self,
        context: Context,
        connection: Connection,
        event: Event,
        member: Member,
        earlier: EventMember | None,
    ) -> int:
        """Give a member their one go. They can look at it again even after the hunt has closed."""
        if earlier and earlier.game_id:
            return earlier.game_id
        if not event.is_open or context.now() >= event.ends_at:
            raise NotNow(self.is_over, next_step=self.play_again)
        if earlier and earlier.is_organiser and await hunts.is_hand_placed(connection, event.id):
            raise NotYours(
                phrase("You hid this fleet, so you can't hunt it. Watch the others try!")
            )
        if await _KNEW_THE_FLEET.subjects(connection, event.id, member.id):
            raise NotNow(
                phrase("You hunted or hid this fleet before deleting your data."),
                next_step=self.play_again,
            )
        fleet = await hunts.fleet_of(connection, event)
        attempt = lobby.new_attempt(context, HUNT, member, event.place, event.rules, fleet)
        assert event.timer is not None, "a hunt starts as it is opened"
        attempt = replace(attempt, event_id=event.id, timer=event.timer)
        return (
            await matches.add(context, connection, matches.in_battle(attempt, context.now()))
        ).id

    async def is_stranded(self, context: Context, event: Event) -> bool:
        return False  # Its players need no channel.

    async def advance(self, context: Context, event: Event) -> None:
        """Show the result as soon as it has closed."""
        if not event.is_open:
            with suppress(HeldUp):  # The post has scheduled its own retry.
                await context.venue.show_post(event.post_key)

    async def close(self, context: Context, connection: Connection, event: Event) -> None:
        """End the unfinished attempts, so that none goes on once the fleet is shown."""
        attempts = select(event_members.c.game_id).filter_by(event_id=event.id)
        await games.end_unread(
            connection, games_table.c.id.in_(attempts), Ending.EXPIRED, context.now()
        )


@hooks.MEMBER_DELETING.listen
async def _bar_from_known_fleets(connection: Connection, user_id: int, now: datetime) -> None:
    known = (
        select(events_table.c.id, events_table.c.guild_id)
        .join(event_members, event_members.c.event_id == events_table.c.id)
        .join(hunt_fleets, hunt_fleets.c.event_id == events_table.c.id)
        .where(event_members.c.user_id == user_id, events_table.c.stage.in_(OPEN_STAGES))
        .where(event_members.c.game_id.is_not(None) | hunt_fleets.c.is_hand_placed)
    )
    for hunt_id, guild_id in (await connection.execute(known)).all():
        await _KNEW_THE_FLEET.leave(
            connection, hunt_id, user_id, subject=hunt_id, guild_id=guild_id
        )


@hooks.BACKUP_RESTORED.listen
async def _end_overdue(connection: Connection, now: datetime) -> None:
    """Give overdue hunts no time back, since their fleets may have been shown after the backup."""
    rows, long_ago = events_table.c, datetime.fromtimestamp(0, UTC)
    overdue = update(events_table).where(rows.wake_at.is_not(None), rows.deadline <= now)
    await connection.execute(
        overdue.filter_by(kind=HUNT, stage=Stage.RUNNING.value).values(
            timer_since=long_ago, deadline=long_ago, wake_at=long_ago
        )
    )
