"""What a game in a tournament, an arena, a raid or a hunt says and offers."""

from renderers import Side, describe_fleet
from renderers.bracket_words import round_name
from seabattle.features.computer.mode import COMPUTER
from seabattle.features.events.arena import ARENA, arenas
from seabattle.features.events.hunt import HIDING, HUNT, hunt_posts
from seabattle.features.events.raid import RAID
from seabattle.features.events.tournament import TOURNAMENT
from seabattle.language import _
from seabattle.model import Ending
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from .duel import DuelWords
from .events import arena_standing, raid_title
from .game import GameWords, OneAttemptWords
from .offers import FrontEnd, Offer, Tone
from .terms import (
    dotted,
    hunt_title,
    lines,
)


class TournamentWords(DuelWords, mode=TOURNAMENT):
    def details(self) -> list[str]:
        return [_("Tournament: {round}", round=self._round), *super().details()]

    def verdict(self) -> str:
        if self.view.winner is not None:
            return super().verdict()
        if self.view.ending is Ending.TIMEOUT:
            return _("Neither player placed a fleet in time, so both are out.")
        # Translators: the higher seed is the player who had the better rating at the start.
        return _("This game is void. If the tournament goes on, the higher seed goes through.")

    def outcome(self) -> str:
        if self.view.shots_fired or self.view.winner is None:
            return super().outcome()
        # Translators: a walkover is a game won without a shot, as when the opponent stays away.
        return lines(self.verdict(), _("A walkover counts in no stats or ratings."))

    def cost_of_resigning(self) -> str:
        return _("You will be out of the tournament.")

    def playing_offers(self) -> list[Offer]:
        return [*super().playing_offers(), self._bracket_offer().only(FrontEnd.DISCORD)]

    def ending_offers(self) -> list[Offer]:
        return [*self.next_game_offers(), *self.review_offers(), self._bracket_offer()]

    def called_off_offers(self) -> list[Offer]:
        return [*self.next_game_offers(), self._bracket_offer()]

    def spectator_offers(self) -> list[Offer]:
        return [self._bracket_offer(), *super().spectator_offers()]

    def _bracket_offer(self) -> Offer:
        return bracket_offer(self.view.event_id or 0)

    @property
    def _round(self) -> str:
        return round_name(self.view.round_of or 0)


class ArenaWords(DuelWords, mode=ARENA):
    def details(self) -> list[str]:
        return [_("Arena")]

    def outcome(self) -> str:
        """Its rating changes share a line with its figures, leaving one for the arena's points."""
        verdict, *figures = super().outcome().split("\n")
        return lines(verdict, dotted(*figures) if self.view.seats[0].rating else None)

    def cost_of_resigning(self) -> str:
        return _("It counts as a loss.")

    async def load_result(self, context: Context, session: Session) -> None:
        arena = await arenas.look(context, self.view.event_id or 0)
        self.standing = [arena_standing(arena, session.member.id)]

    def ending_offers(self) -> list[Offer]:
        """A player who ran out of time has been paused, and so is offered Join."""
        view = self.view
        was_late = view.ending is Ending.TIMEOUT and view.winner != view.side
        switch = (join_offer if was_late else pause_offer)(view.event_id or 0)
        return [*(self.next_game_offers() or [switch]), *self.spectator_offers()]

    def called_off_offers(self) -> list[Offer]:
        return self.ending_offers()

    def spectator_offers(self) -> list[Offer]:
        return [standings_offer(self.view.event_id or 0), *super().spectator_offers()]


class RaidWords(GameWords, mode=RAID):
    def title(self) -> str:
        return raid_title()

    def raw_name(self, side: int) -> str:
        return _("The computer") if side == COMPUTER else _("The crew")

    def public_side(self, side: int) -> Side:
        if side == COMPUTER:
            return Side(_("COMPUTER"), _("The computer's fleet"))
        return Side(_("THE CREW"), _("The crew's fleet"))

    def stage(self) -> str:
        return _("This raid is over.") if self.view.is_over else ""


class HuntWords(OneAttemptWords, mode=HUNT):
    def title(self) -> str:
        return hunt_title()

    def sides(self, viewer: int | None = None) -> tuple[Side, Side]:
        fleet = Side(_("HIDDEN FLEET"), _("The hidden fleet"))
        return fleet, fleet

    def out_of_time(self) -> str:
        return _("Time ran out on this hunt.")

    async def load_result(self, context: Context, session: Session) -> None:
        progress = await hunt_posts.progress_of(context, self.view)
        if progress and progress.place is not None:
            self.standing = [
                _("Place **{place}** of {all}.", place=progress.place, all=progress.finished)
            ]


class HidingWords(GameWords, mode=HIDING):
    def title(self) -> str:
        return dotted(_("**Hide your fleet**"), hunt_title())

    def read_out(self, sides: tuple[Side, Side], first: int) -> str:
        return describe_fleet(self.view.board.charts[0].fleet)

    def verdict(self) -> str:
        return self.hidden() if self.view.ending is Ending.HIDDEN else super().verdict()

    def hidden(self) -> str:
        return _("Your fleet is hidden, and the hunt is posted.")


def join_offer(arena_id: int) -> Offer:
    return Offer("arena-join", _("Join"), {"event": arena_id}, Tone.MAIN)


def pause_offer(arena_id: int) -> Offer:
    return Offer("arena-pause", _("Pause"), {"event": arena_id})


def standings_offer(arena_id: int) -> Offer:
    return Offer("arena-table", _("Standings"), {"event": arena_id})


def bracket_offer(tournament_id: int) -> Offer:
    # Translators: the chart of who plays whom in a knockout.
    return Offer("bracket", _("Bracket"), {"event": tournament_id})
