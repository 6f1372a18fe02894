"""Games in a list."""

from datetime import date, datetime
from typing import NamedTuple

from seabattle.model.places import Place, PlaceKind


class Listing(NamedTuple):
    """A game's summary for a list. It can be read even when the game's fleets or shots cannot."""

    id: int
    mode: str
    phase: str
    guild_id: int
    channel_id: int
    player_0: int
    player_1: int | None
    name_0: str
    name_1: str
    deadline: datetime
    timer_since: datetime
    message_id: int | None
    day: date | None
    place_kind: str | None

    @property
    def place(self) -> Place:
        kind = PlaceKind(self.place_kind) if self.place_kind in list(PlaceKind) else None
        return Place(self.guild_id, self.channel_id, kind)
