"""Tracking which stored changes have been drawn on their boards.

Every change schedules a redraw in the database, so the board is repaired after a failed answer or
a crash. Once the change has been shown, that redraw is cancelled from here.
"""

import time
from collections.abc import MutableMapping
from datetime import datetime

from seabattle.model import MatchView
from seabattle.play import holding
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context

_REMEMBER_SECONDS = 120


class Redraws:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._to_cancel: dict[int, datetime] = {}
        self._to_request: set[int] = set()
        self._drawn: MutableMapping[int, tuple[object, float]] = expiring(_REMEMBER_SECONDS)
        self._tried: MutableMapping[int, tuple[int, datetime | None]] = expiring(_REMEMBER_SECONDS)

    def __len__(self) -> int:
        return len(self._to_cancel) + len(self._to_request) + len(self._drawn)

    def is_drawn(self, view: MatchView) -> bool:
        """True if the board shows this view, even if its stored redraw is yet to be cancelled."""
        return self._drawn.get(view.id, (None, 0))[0] == _state(view)

    def has_tried_version(self, match_id: int, version: int) -> bool:
        return self._tried.get(match_id, (-1, None))[0] >= version

    def has_tried(self, view: MatchView) -> bool:
        """Whether the latest visible change was shown, or failed to be and awaits repair."""
        return view.redraw_at in (None, self._tried.get(view.id, (0, None))[1])

    def note_tried(self, view: MatchView) -> None:
        self._tried[view.id] = view.version, view.redraw_at

    def is_unchanged_since(self, view: MatchView, moment: float) -> bool:
        """Whether the board is known to have had no edit since `moment`, and none is under way."""
        is_settled = view.redraw_at is None or self.is_drawn(view)
        return is_settled and not self.was_drawn_since(view.id, moment)

    def was_drawn_since(self, match_id: int, moment: float) -> bool:
        return self._drawn.get(match_id, (None, 0))[1] > moment

    def note_drawn(self, view: MatchView) -> None:
        self._drawn[view.id] = _state(view), time.monotonic()
        self.note_tried(view)

    def cancel(self, view: MatchView) -> None:
        if view.redraw_at:
            self._to_cancel[view.id] = view.redraw_at

    def request(self, match_id: int) -> None:
        """Ask for a redraw of a board that a late edit may have overwritten."""
        self._drawn.pop(match_id, None)
        self._to_cancel.pop(match_id, None)
        self._to_request.add(match_id)

    async def store(self) -> None:
        """Save the cancelled and requested redraws. Batching them keeps a shot to one commit."""
        cancelled, self._to_cancel = self._to_cancel, {}
        await holding.mark_shown(self._context, cancelled)
        while self._to_request:
            await holding.ask_for_redraw(self._context, self._to_request.pop())


def _state(view: MatchView) -> object:
    """Return all that decides how a board looks.

    The version is not enough, since text mode, outages and language change without it.
    """
    return view.version, view.message_id, view.seats, view.timer.deadline, view.language
