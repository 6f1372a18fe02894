"""What makes one kind of event differ from another. A kind is declared by subclassing this.

Everything else is shared: `opening` stores a new event, `joining` has what members do with one, and
`lifecycle` starts and ends it on time.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from seabattle.db import due
from seabattle.db.database import Connection
from seabattle.features.events import event_members
from seabattle.features.events.event import Event, EventMember, Placing
from seabattle.language import Phrase, phrase
from seabattle.model import Member, Place
from seabattle.model.refusals import NextStep, NotNow
from seabattle.runtime.context import Context

KINDS: dict[str, "EventKind"] = {}
"""Every kind of event, by its name."""


class Limit(NamedTuple):
    most: int
    refusal: Phrase
    """What to tell a member who asks for one more."""


class EventKind:
    name: str
    """What its events and their posts are stored under, so it never changes."""

    # The texts of its refusals, and the next step that they suggest.
    is_over: Phrase = phrase("This game is over.")
    is_gone: Phrase = phrase("That game is no longer stored.")
    wrong_channel: Callable[[str], Phrase] = staticmethod(
        lambda channels: phrase(
            "In this server, that is played in {channels}. Go there.", channels=channels
        )
    )
    play_again: NextStep | None = None

    needs_server: bool = True
    fewest_members: int = 0
    """With fewer than this at its start, it is called off."""
    most_members: Limit | None = None
    most_in_a_server: Limit | None = None
    most_per_organiser: Limit | None = None
    """How many one member may have open, in each place that `organiser_scope` tells apart."""
    usual_minutes: int = 0
    fewest_wins: bool = False
    """Whether the lowest score is the best."""

    gather_edits: timedelta = timedelta(seconds=3)
    """Its post is edited this long after a change, once for all the changes that come by then."""
    look_for_post_after: timedelta = due.LEASE
    """If a new event's post is not on record by then, its channel is searched for it."""

    def __init_subclass__(cls) -> None:
        KINDS[cls.name] = cls()

    # Opening

    def organiser_scope(self, place: Place) -> int:
        return place.guild_id

    def counts_towards_limits(self, event: Event) -> bool:
        return True

    def check_beside(self, new: Event, other: Event) -> None:
        """Refuse a new event that clashes with an open one of its kind in the same channel."""

    def is_on_offer(self, event: Event, now: datetime) -> bool:
        """Whether to show an open event to a member who is looking for something to play."""
        return True

    # Members

    async def admit(
        self,
        context: Context,
        connection: Connection,
        event: Event,
        member: Member,
        earlier: EventMember | None,
    ) -> int | None:
        """Refuse a member who may not join. Returns their game, if joining gives them one.

        `earlier` is how they are on its list already, if they are.
        """
        self.require_open(event)
        return None

    async def let_go(
        self, context: Context, connection: Connection, event: Event, user_id: int
    ) -> None:
        """Take a member out, because they have asked to go or have left the server."""
        await event_members.note(connection, event.id, user_id, has_left=True)

    async def before_call_off(
        self, context: Context, connection: Connection, event: Event, user_id: int, is_manager: bool
    ) -> None:
        """Refuse an organiser or a manager who may not call it off now, or settle their part."""
        raise NotNow(phrase("That kind of event can't be called off."))

    async def standings(self, connection: Connection, event: Event, most: int) -> list[Placing]:
        return await event_members.best(connection, event, most, fewest_wins=self.fewest_wins)

    def require_open(self, event: Event) -> None:
        if not event.is_open:
            raise NotNow(self.is_over, next_step=self.play_again)

    # Running

    async def is_stranded(self, context: Context, event: Event) -> bool:
        """Whether it must be called off, because it has no channel left to be played in."""
        return await context.venue.is_stranded(event.place)

    async def may_start(self, context: Context, event: Event) -> bool:
        """Whether its wait can end now. If not, this is asked again shortly."""
        return True

    def may_start_late(self, event: Event) -> bool:
        """Whether it still starts if the bot was down until well after its time."""
        return False

    async def start(self, context: Context, connection: Connection, event: Event) -> None:
        """Set it up, in the transaction that starts it."""

    async def advance(self, context: Context, event: Event) -> datetime | None:
        """Do the kind's own work, at any stage, and return when there will next be some.

        It is also called soon after a member joins or leaves, and after each of its games ends. It
        must be safe to repeat.
        """
        return None

    async def record_results(self, context: Context, connection: Connection, event: Event) -> None:
        """Count any games that have ended, before it is cut short. That may finish it instead."""

    async def close(self, context: Context, connection: Connection, event: Event) -> None:
        """Wind it up, in the transaction that ends it. Its `stage` says how it ended."""
