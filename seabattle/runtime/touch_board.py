"""The touch board's public address, which can be absent, or change, while the bot runs.

Links, invitations, the page's server and players' clocks all read it here, each time they need it.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from seabattle.language import phrase
from seabattle.model import Outage, Seat
from seabattle.model.refusals import NotNow
from seabattle.model.seats import is_guest
from seabattle.runtime.caches import expiring
from seabattle.runtime.outages import TOUCH_BOARD
from seabattle.runtime.uptime import Uptime

LONGEST_OUTAGE = timedelta(days=1)
"""The most time that one outage gives back, so that games end even if it never does."""
_PRESENT_SECONDS = 60
"""How long a member counts as on the page after it was heard from. It pings more often."""


class TouchBoard:
    def __init__(
        self,
        uptime: Uptime,
        now: Callable[[], datetime],
        *,
        is_activity: bool = False,
        is_lasting: bool = True,
    ) -> None:
        self.url = ""
        """Its latest address, which ends with a slash. Empty until it has had one."""
        self.is_activity = is_activity
        """Whether it can also be opened inside Discord."""
        self.is_lasting = is_lasting
        """Whether its address stays the same from one start to the next."""
        self.off_in: set[int] = set()
        """The servers whose managers have switched it off."""
        self._uptime, self._now = uptime, now
        self._present = expiring(_PRESENT_SECONDS)
        self._cut_off: set[int] = set()
        """Members who had a page open when the address was last lost."""

    @property
    def is_reachable(self) -> bool:
        return bool(self.url) and not self._uptime.is_unavailable(TOUCH_BOARD)

    def set_address(self, url: str | None) -> None:
        """Record where members can reach it now. None begins an outage, and an address ends it."""
        if url is None and self.is_reachable:
            self._cut_off = set(self._present)
        self.url = url or self.url
        self._uptime.set_available(TOUCH_BOARD, url is not None, self._now())

    def require_url(self) -> str:
        """Return the address to give a member, or refuse while there is none."""
        if not self.is_reachable:
            raise NotNow(
                phrase(
                    "The touch board can't be reached just now. The buttons still work, so play "
                    "on here, or try again in a minute."
                )
            )
        return self.url

    def link(self, code: str, subject: str) -> str:
        """The address that signs a member in. A browser sends nothing after the # to any log."""
        return f"{self.require_url()}#{code}/{subject}"

    def note_present(self, user_id: int) -> None:
        self._present[user_id] = True

    def note_moved_elsewhere(self, user_id: int) -> None:
        self._cut_off.discard(user_id)

    def outages_for(self, seat: Seat) -> list[Outage]:
        """The times that there was no address, if this player depends on the page."""
        if not (seat.on_page or is_guest(seat.user_id) or seat.user_id in self._cut_off):
            return []
        return [
            Outage(since, min(until, since + LONGEST_OUTAGE))
            for since, until in self._uptime.own_outages(TOUCH_BOARD, self._now())
        ]
