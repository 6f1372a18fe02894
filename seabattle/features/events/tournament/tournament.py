"""A stored tournament, and who goes through when a pairing ends. It holds no secret."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from seabattle.features.events.event import Event, EventMember, Stage
from seabattle.features.events.tournament.brackets import NOBODY, Bracket, Pairing, Spot
from seabattle.model import Ending, Member, Place
from seabattle.model.posts import PostKey

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 64
ROUND_POST = "round"
ROUND_SUBJECTS = 2 * MOST_ENTRANTS
"""A round's post has as its subject its tournament's id times this, plus its `round_of`."""


class Fixture(NamedTuple):
    """A summary of a pairing's game, readable even if the game isn't. The top player is side 0."""

    game_id: int
    place: Place
    message_id: int | None
    ending: str | None
    winning_side: int | None
    has_shots: bool
    is_quiet: bool
    """Whether it is played on private panels, and so never has a board."""

    @property
    def lacks_its_board(self) -> bool:
        return self.message_id is None and not self.is_quiet


@dataclass(frozen=True, kw_only=True)
class Tournament(Event):
    size: int
    """How many players were seeded, or 0 before the start."""
    news_sent: bool
    """Whether the message that tells how it ended has gone out."""
    blocked_since: datetime | None
    """When the bot was found unable to post in its channel, or None while it can."""
    organiser: Member | None
    entrants: tuple[EventMember, ...]
    """The entrants in order of joining. Deleting one's data removes an entrant or organiser."""
    fixtures: Mapping[Spot, Fixture]
    winners: Mapping[Spot, int]
    unanswered: bool
    """Whether its organiser may never have seen an answer to the command that opened it."""

    @property
    def owes_news(self) -> bool:
        """Whether it has ended in a way that calls for an announcement, and none has gone out."""
        was_cut_short = self.stage is Stage.CALLED_OFF and self.size > 0
        is_news = was_cut_short or self.stage in (Stage.FINISHED, Stage.TOO_FEW, Stage.UNPLAYED)
        return is_news and not self.news_sent

    @cached_property
    def bracket(self) -> Bracket:
        return Bracket(self.size, self.winners)

    @cached_property
    def by_seed(self) -> dict[int, EventMember]:
        return {one.seed: one for one in self.entrants if one.seed}

    @property
    def open_game_ids(self) -> list[int]:
        return [one.game_id for one in self.fixtures.values() if one.ending is None]

    def round_key(self, round_of: int) -> PostKey:
        """The post that calls a quiet round's players."""
        return PostKey(ROUND_POST, self.id * ROUND_SUBJECTS + round_of, self.place.guild_id)

    def entrant(self, user_id: int) -> EventMember | None:
        return next((one for one in self.entrants if one.member.id == user_id), None)

    def is_in(self, seed: int) -> bool:
        """Whether a seed's player has neither withdrawn nor deleted their data."""
        return seed in self.by_seed and not self.by_seed[seed].has_left

    def has_won_a_game(self, seed: int) -> bool:
        """Whether a player has won a game that somebody turned up for. A title needs that."""
        for pairing in self.bracket.pairings:
            game = self.fixtures.get(pairing.spot)
            if game is None or game.winning_side is None or pairing.winner != seed:
                continue
            # With no setup, the first to be late loses even if both are away.
            if game.has_shots or game.ending != Ending.TIMEOUT or self.rules.has_setup:
                return True
        return False

    def new_winners(self) -> dict[Spot, int]:
        """Who goes through from each pairing that has ended and is not on record yet."""
        found = {one.spot: self._winner_of(one) for one in self.bracket.playable}
        return {spot: winner for spot, winner in found.items() if winner is not None}

    def _winner_of(self, pairing: Pairing) -> int | None:
        present = [seed for seed in pairing.players if self.is_in(seed)]
        higher_seed = min(present, default=NOBODY)
        game = self.fixtures.get(pairing.spot)
        if game is None:
            return None if len(present) == 2 else higher_seed
        if game.ending is None:
            return None
        if game.winning_side in (0, 1):
            return pairing.players[game.winning_side]
        # Time runs out with no winner only when neither player has turned up.
        return NOBODY if game.ending == Ending.TIMEOUT else higher_seed
