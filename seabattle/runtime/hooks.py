"""Hooks, by which the shared code calls any feature without importing it.

    @hooks.MEMBER_DELETING.listen
    async def _leave_traces(connection, user_id, now): ...

Listeners run inside the caller's transaction, in no promised order.
"""

from collections.abc import Awaitable, Callable, Collection
from datetime import datetime
from typing import Generic, NamedTuple, ParamSpec, TypeVar

from seabattle.db.database import Connection
from seabattle.model import Shards, Subject

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, Awaitable[R]]] = []

    def listen(self, listener: Callable[P, Awaitable[R]]) -> Callable[P, Awaitable[R]]:
        self._listeners.append(listener)
        return listener

    async def run(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        """Call each listener in turn, and return what they return."""
        return [await listener(*args, **kwargs) for listener in self._listeners]


class ShownMember(NamedTuple):
    """A member whom posts may show, and how soon those posts should be edited."""

    user_id: int
    edit_at: datetime
    guild_id: int | None = None
    """The one server that is affected, or None for all."""
    can_wait: bool = False


MEMBER_DELETING = Hook[[Connection, int, datetime], None]()
"""A member's data is about to be deleted. It is given their id, and the time."""

VISIBILITY_CHANGING = Hook[[Connection, int, datetime], None]()
"""A member is about to be hidden, shown again or deleted. It is given their id, and the time."""

VISIBILITY_CHANGED = Hook[[Connection, ShownMember], None]()
"""A member may no longer be named on posts, or may be again. Deletion runs this too."""

DISPLAY_CHANGED = Hook[[Connection, int, datetime], None]()
"""A member has changed what their boards show. It is given their id, and the time."""

SERVER_DELETING = Hook[[Connection, int], None]()
"""A server's data is about to be deleted. Rows with its `guild_id` go without a listener."""

SERVER_LANGUAGE_CHANGED = Hook[[Connection, int, datetime], None]()
"""A server's live messages need drawing again. It is given the server's id, and the time."""


EVENT_GAME_ENDED = Hook[[Connection, int, datetime], None]()
"""A game that is part of an event has ended. It is given the event's id, and the time."""

TAKES_PART = Hook[[Connection, int, Collection[Subject]], bool]()
"""Asks whether a member takes part in any of these subjects, and so may follow them on the page."""

TIDYING = Hook[[Connection, datetime], None]()
"""It is the hourly time to delete what is no longer needed, beyond rows that have expired."""

BACKUP_RESTORED = Hook[[Connection, datetime], None]()
"""The bot is starting on a restored backup, so members may have seen a later state than this."""

CLOCK_PUT_BACK = Hook[[Connection, Shards, datetime, bool], None]()
"""The clock has gone back, on these shards. The last argument says if the new date is sure."""

LATEST_PROVEN_TIME = Hook[[Connection], datetime]()
"""Asks for the latest time that is known to have passed, by some clock other than this one."""

CHANGED_ELSEWHERE = Hook[[Connection, Collection[Subject], Shards, datetime], dict[Subject, int]]()
"""Asks for the stored versions of the subjects being watched, which other processes may change."""
