"""Which stored changes are on their boards already.

Every change asks for a redraw in the database, so a failed answer, or a crash before it, leaves
nothing to remember. Once the change has been shown, that redraw is cancelled from here.
"""

import time
from datetime import datetime

from seabattle.model import MatchView
from seabattle.sessions import boards
from seabattle.sessions.context import Context

_REMEMBER_SECONDS = 120


class Redraws:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._to_cancel: dict[int, datetime] = {}
        self._to_request: set[int] = set()
        self._drawn: dict[int, tuple[object, float]] = {}

    def __len__(self) -> int:
        return len(self._to_cancel) + len(self._to_request) + len(self._drawn)

    def is_drawn(self, view: MatchView) -> bool:
        """A slow disk can let a redraw fall due before its cancellation is stored."""
        return view.id in self._drawn and self._drawn[view.id][0] == _state(view)

    def is_unchanged_since(self, view: MatchView, moment: float) -> bool:
        """Whether its board is known to have had no edit since then, nor to have one under way."""
        is_settled = view.redraw_at is None or self.is_drawn(view)
        return is_settled and not (view.id in self._drawn and self._drawn[view.id][1] > moment)

    def note_drawn(self, view: MatchView) -> None:
        self._drawn[view.id] = _state(view), time.monotonic()

    def cancel(self, view: MatchView) -> None:
        if view.redraw_at:
            self._to_cancel[view.id] = view.redraw_at

    def request(self, match_id: int) -> None:
        """For a board that may have been overwritten by an edit that was late."""
        self._drawn.pop(match_id, None)
        self._to_cancel.pop(match_id, None)
        self._to_request.add(match_id)

    async def store(self) -> None:
        """Done in batches, so that a shot costs one commit."""
        recent = time.monotonic() - _REMEMBER_SECONDS
        self._drawn = {key: one for key, one in self._drawn.items() if one[1] > recent}
        cancelled, self._to_cancel = self._to_cancel, {}
        await boards.mark_shown(self._context, cancelled)
        while self._to_request:
            await boards.ask_for_redraw(self._context, self._to_request.pop())


def _state(view: MatchView) -> object:
    """Text mode, an outage and the server's language change a board without a new version."""
    return view.version, view.message_id, view.seats, view.timer.deadline, view.language
