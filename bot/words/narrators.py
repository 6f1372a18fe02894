"""What is said differently in each kind of game."""

from renderers import Side, describe_fleet
from renderers.bracket_words import round_name
from seabattle.community import daily_results
from seabattle.community.daily_results import Result
from seabattle.community.events import arenas
from seabattle.community.hunts import hunt_posts
from seabattle.engine import Level
from seabattle.language import _, day_name, ngettext
from seabattle.model import Ending, MatchView, Mode, Pace
from seabattle.model.records import MAX_RATED_WINS_A_DAY, MIN_RATED_SHOTS
from seabattle.modes.computer import COMPUTER, MEMBER
from seabattle.modes.daily import day_of
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session

from .events import arena_standing, raid_title
from .narrator import Narrator
from .terms import (
    against_par,
    daily_title,
    dotted,
    duration,
    hints_text,
    hunt_title,
    lines,
    points_text,
    rating_text,
)


class ComputerNarrator(Narrator):
    def title(self) -> str:
        return _("**{name}** vs **the computer**", name=self.name(MEMBER))

    def details(self) -> list[str]:
        view = self.view
        level = view.level or view.rules.default_level
        return [level.label, hints_text(view.hints)] if view.hints else [level.label]

    def raw_name(self, side: int) -> str:
        return _("The computer") if side == COMPUTER else super().raw_name(side)

    def public_side(self, side: int) -> Side:
        if side == COMPUTER:
            return Side(_("COMPUTER"), _("The computer's fleet"))
        return super().public_side(side)

    def figures(self) -> list[str]:
        if not self.view.hints or self.view.winner != MEMBER:
            return super().figures()
        return [*super().figures(), _("no record, with hints")]

    @property
    def next_level(self) -> Level | None:
        view, levels = self.view, list(Level)
        harder = levels[levels.index(view.level or view.rules.default_level) + 1 :]
        return harder[0] if harder and view.winner == MEMBER else None


class DuelNarrator(Narrator):
    @property
    def is_open(self) -> bool:
        return self.view.seats[1].user_id is None

    def title(self) -> str:
        return (
            _("**{name}**'s open challenge", name=self.name(0)) if self.is_open else super().title()
        )

    def details(self) -> list[str]:
        """Live pace goes without saying."""
        pace = [Pace.DAILY.label] if self.view.pace is Pace.DAILY else []
        return [*pace, _("rated") if self.view.rated else _("unrated")]

    def verdict(self) -> str:
        if self.view.ending is Ending.WITHDRAWN:
            return _("Challenge withdrawn.")
        if self.view.ending is Ending.EXPIRED:
            return _("This challenge expired unanswered.")
        return super().verdict()

    def outcome(self) -> str:
        return lines(super().outcome(), self._rating_changes())

    def _rating_changes(self) -> str | None:
        view = self.view
        if not view.rated or view.winner is None:
            return None
        changes = [
            f"{self.name(side)} {rating_text(new.rating, new.provisional)} "
            f"({round(new.rating) - round(new.rating - new.change):+})"
            for side, seat in enumerate(view.seats)
            if (new := seat.rating)
        ]
        if changes:
            return f"📈 {dotted(*changes)}"
        if view.shots_fired < MIN_RATED_SHOTS:
            return ngettext(
                "No rating change: the game ended before {count} shot was fired.",
                "No rating change: the game ended before {count} shots were fired.",
                MIN_RATED_SHOTS,
            )
        return ngettext(
            "No rating change: only {count} win a day over one member is rated.",
            "No rating change: only {count} wins a day over one member are rated.",
            MAX_RATED_WINS_A_DAY,
        )


class TournamentNarrator(DuelNarrator):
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

    @property
    def _round(self) -> str:
        return round_name(self.view.round_of or 0)


class ArenaNarrator(DuelNarrator):
    def details(self) -> list[str]:
        return [_("Arena")]

    def outcome(self) -> str:
        """Its rating changes share a line with its figures, leaving one for the arena's points."""
        verdict, *figures = super().outcome().split("\n")
        return lines(verdict, dotted(*figures) if self.view.seats[0].rating else None)

    def cost_of_resigning(self) -> str:
        return _("It counts as a loss.")

    async def standing(self, context: Context, session: Session) -> list[str]:
        arena = await arenas.look(context, self.view.event_id or 0)
        return [arena_standing(arena, session.member.id)]


class RaidNarrator(Narrator):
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


class PassAndPlayNarrator(Narrator):
    def title(self) -> str:
        return _("**Pass and play**")

    def raw_name(self, side: int) -> str:
        return _("Player {number}", number=side + 1)

    def cost_of_resigning(self) -> str:
        if not self.view.shots_fired:
            return super().cost_of_resigning()
        return _("{name} would win.", name=self.name(1 - self.view.own_side))


class OneAttemptNarrator(Narrator):
    """For a go at a fleet that does not fire back."""

    def fired_at(self, side: int, shots: str) -> str:
        return _("You fired at {shots}.", shots=shots)

    def verdict(self) -> str:
        if self.view.winner is None:
            return self.out_of_time()
        return ngettext(
            "All sunk in {count} shot.", "All sunk in {count} shots.", self.view.shots_fired
        )

    def out_of_time(self) -> str:
        return _("Time ran out.")

    def figures(self) -> list[str]:
        return [duration(self.view.seconds)]


class DailyNarrator(OneAttemptNarrator):
    def title(self) -> str:
        return daily_title(day_of(self.view))

    def heading(self) -> str:
        return dotted(self.title(), day_name(day_of(self.view)))

    def sides(self, viewer: int | None = None) -> tuple[Side, Side]:
        fleet = Side(_("DAILY FLEET"), _("The daily fleet"))
        return fleet, fleet

    def out_of_time(self) -> str:
        return _("Time ran out on this fleet. There is a new one every day.")

    async def standing(self, context: Context, session: Session) -> list[str]:
        if self.view.winner is None:
            return []
        home_id = session.place.home_id
        result = await daily_results.result_in(context, self.view, session.member, home_id)
        return [against_par(self.view.shots_fired, result.puzzle.par), *self.placings(result)]

    def placings(self, result: Result) -> list[str]:
        """A finished daily's place that day and its points in the league, then the streak."""
        if result.is_removed:
            standing = _("This server's admins have left this score out of its tables.")
        else:
            points = result.league.points if result.league else 0
            standing = dotted(
                _("Place **{place}** of {all}", place=result.place, all=result.entrants)
                if result.place
                else None,
                f"⭐ {points_text(points)}" if points else None,
            )
        streak = ngettext(
            "🔥 Streak: {count} day · best {best}",
            "🔥 Streak: {count} days · best {best}",
            result.streak,
            best=result.best_streak,
        )
        return [standing, streak] if standing else [streak]


class HuntNarrator(OneAttemptNarrator):
    def title(self) -> str:
        return hunt_title()

    def sides(self, viewer: int | None = None) -> tuple[Side, Side]:
        fleet = Side(_("HIDDEN FLEET"), _("The hidden fleet"))
        return fleet, fleet

    def out_of_time(self) -> str:
        return _("Time ran out on this hunt.")

    async def standing(self, context: Context, session: Session) -> list[str]:
        progress = await hunt_posts.progress_of(context, self.view)
        if progress is None or progress.place is None:
            return []
        return [_("Place **{place}** of {all}.", place=progress.place, all=progress.finished)]


class HidingNarrator(Narrator):
    def title(self) -> str:
        return dotted(_("**Hide your fleet**"), hunt_title())

    def read_out(self, sides: tuple[Side, Side], first: int) -> str:
        return describe_fleet(self.view.board.charts[0].fleet)

    def verdict(self) -> str:
        return self.hidden() if self.view.ending is Ending.HIDDEN else super().verdict()

    def hidden(self) -> str:
        return _("Your fleet is hidden, and the hunt is posted.")


NARRATORS: dict[str, type[Narrator]] = {
    Mode.COMPUTER: ComputerNarrator,
    Mode.DUEL: DuelNarrator,
    Mode.TOURNAMENT: TournamentNarrator,
    Mode.ARENA: ArenaNarrator,
    Mode.RAID: RaidNarrator,
    Mode.PASS_AND_PLAY: PassAndPlayNarrator,
    Mode.DAILY: DailyNarrator,
    Mode.HUNT: HuntNarrator,
    Mode.HIDING: HidingNarrator,
}


def narrate(view: MatchView) -> Narrator:
    """A game's words as plain text. A presenter says the same in Discord's markup."""
    return NARRATORS[view.mode](view)
