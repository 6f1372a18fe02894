"""A game in words: who is playing, what has just happened, and how it ended."""

from renderers import Side, describe_chart, describe_shot
from renderers.drawing.lettering import can_draw
from renderers.words import describe_crossed_off, shots_text
from seabattle.engine import Level, Outcome, Shot
from seabattle.language import _, phrase
from seabattle.model import ANONYMOUS, Ending, MatchView
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session

from .terms import COLOURS, bold, dotted, duration, lines, rules_text

_SHOTS_TOLD = 10
_NO_RESULT = {
    Ending.RESIGNED: phrase("Called off before the first shot. No result is counted."),
    Ending.TIMEOUT: phrase("Time ran out before the first shot, so this game is void."),
    Ending.DECLINED: phrase("Challenge declined."),
    Ending.WITHDRAWN: phrase("This game was withdrawn."),
    Ending.EXPIRED: phrase("Time ran out."),
    Ending.VOIDED: phrase("This game is void: nobody loses."),
}


class Narrator:
    """The wording that suits most games. `narrators` has what differs in each mode."""

    def __init__(self, view: MatchView) -> None:
        self.view = view

    # Naming the game and its players

    @staticmethod
    def escape(name: str) -> str:
        """Make a member's name safe to show. Plain text needs nothing, and markdown does."""
        return name

    def title(self) -> str:
        return _("**{one}** vs **{other}**", one=self.name(0), other=self.name(1))

    def details(self) -> list[str]:
        """What sets this game apart, beyond its rules."""
        return []

    def heading(self) -> str:
        return dotted(self.title(), rules_text(self.view.rules), *self.details())

    def raw_name(self, side: int) -> str:
        seat = self.view.seats[side]
        return _("A former player") if seat.user_id == ANONYMOUS else seat.name

    def name(self, side: int) -> str:
        """A side's name, escaped so that it is safe to put in a message."""
        return self.escape(self.raw_name(side))

    def public_side(self, side: int) -> Side:
        """A side under its player's name, or its colour if the font can't draw that name."""
        name = self.raw_name(side)
        colour = (_("BLUE FLEET"), _("ORANGE FLEET"))[side]
        return Side(
            name.upper() if can_draw(name.upper()) else colour, _("{name}'s fleet", name=name)
        )

    def sides(self, viewer: int | None = None) -> tuple[Side, Side]:
        """How pictures label the two fleets, for anyone or for one player's own eyes."""
        if viewer is None:
            return self.public_side(0), self.public_side(1)
        own, enemy = (
            Side(_("YOUR FLEET"), _("Your fleet")),
            Side(_("ENEMY FLEET"), _("Enemy fleet")),
        )
        return (own, enemy) if viewer == 0 else (enemy, own)

    # The position

    @property
    def text_modes(self) -> list[bool]:
        """For each member who reads this view, whether they want words in place of pictures."""
        view = self.view
        seats = view.seats if view.side is None else [view.seats[view.side]]
        return [seat.preferences.text_mode for seat in seats if seat.user_id is not None]

    @property
    def wants_words(self) -> bool:
        return any(self.text_modes)

    @property
    def wants_picture(self) -> bool:
        return not all(self.text_modes)

    def latest_shots(self) -> str:
        """Each side's latest turn in words, the older one first."""
        board = self.view.board
        last = board.moves[-1].side if board.moves else 0
        volleys = ((side, board.latest_volley(side)) for side in (1 - last, last))
        return lines(*(self._volley(side, volley) for side, volley in volleys if volley))

    def news(self) -> str:
        """Each side's latest turn in one short line, or in full for someone who has no picture."""
        if self.wants_words:
            return self.latest_shots()
        board = self.view.board
        turns = ((side, self.in_brief(side)) for side in (0, 1))
        return "  ".join(
            f"{'' if board.is_hunt else COLOURS[side]} {told}".strip()
            for side, told in turns
            if told
        )

    def fired_at(self, side: int, shots: str) -> str:
        told = _("{name} fired at {shots}.", name=self.name(side), shots=shots)
        return f"{COLOURS[side]} {told}"

    def read_out(self, sides: tuple[Side, Side], first: int) -> str:
        board = self.view.board
        order = (1,) if board.is_hunt else (first, 1 - first)
        charts = (
            describe_chart(board.charts[side], self.escape(sides[side].name)) for side in order
        )
        return "\n" + "\n\n".join(charts)

    def status(self) -> str:
        """The whole game read out."""
        view = self.view
        sides = self.sides(None if view.is_over else view.side)
        return lines(
            self.heading(),
            self.stage(),
            self.verdict() if view.is_over else None,
            self.latest_shots(),
            self.read_out(sides, 1 - (view.side or 0)),
        )

    def stage(self) -> str:
        view = self.view
        if view.is_over:
            return _("This game is over.")
        if view.started_at is None:
            return _("Fleets are being placed.")
        if view.side is None:
            return _("**{name} to fire**.", name=self.name(view.side_to_fire))
        if view.side_to_fire == view.side:
            return _("It is your turn.")
        return _("It is your opponent's turn.")

    def in_brief(self, side: int) -> str | None:
        """The best of the shots that a side has just fired together."""
        volley = self.view.board.latest_volley(side)
        if not self.view.rules.salvo and self.view.seats[side].user_id is not None:
            volley = volley[-1:]  # A member's earlier shots were shown one by one.
        if wrecks := [describe_shot(shot) for shot in volley if shot.sunk]:
            return f"💥 **{', '.join(wrecks)}!**"
        if hits := [shot.square.translated() for shot in volley if shot.outcome is Outcome.HIT]:
            return f"🔥 **{_('{square}: hit', square=' '.join(hits))}!**"
        misses = " ".join(shot.square.translated() for shot in volley)
        return _("{square}: miss", square=misses) if misses else None

    def _volley(self, side: int, volley: tuple[Shot, ...]) -> str:
        shots = ["…"] * (len(volley) > _SHOTS_TOLD) + [
            bold(describe_shot(shot)) if shot.sunk else describe_shot(shot)
            for shot in volley[-_SHOTS_TOLD:]
        ]
        told, chart = self.fired_at(side, ", ".join(shots)), self.view.board.target_of(side)
        wrecks = [shot.sunk for shot in volley if shot.sunk]
        if wrecks and chart.afloat and self.wants_words:
            near = (wreck.surroundings(chart.rules.size) for wreck in wrecks)
            if crossed_off := chart.crossed_off & frozenset().union(*near):
                return f"{told} {describe_crossed_off(crossed_off)}"
        return told

    # The ending

    def verdict(self) -> str:
        view = self.view
        if view.winner is None:
            return _NO_RESULT[view.ending or Ending.VOIDED].translated()
        names = {"winner": self.name(view.winner), "loser": self.name(1 - view.winner)}
        if view.ending is Ending.RESIGNED:
            return _("🏆 **{winner} wins!** {loser} resigned.", **names)
        if view.ending is Ending.TIMEOUT:
            return _("🏆 **{winner} wins!** {loser} ran out of time.", **names)
        return _("🏆 **{winner} wins!**", winner=names["winner"])

    def figures(self) -> list[str]:
        """A finished game's figures: the winner's shots, and the time that it took."""
        view = self.view
        return [shots_text(view.shots_by(view.winner or 0)), duration(view.seconds)]

    def outcome(self) -> str:
        return lines(self.verdict(), None if self.view.winner is None else dotted(*self.figures()))

    async def standing(self, context: Context, session: Session) -> list[str]:
        """Where a finished game places its player among the others who have tried that fleet."""
        return []

    @property
    def next_level(self) -> Level | None:
        """A harder level to offer, after a win over the computer."""
        return None

    def why_in_the_way(self) -> str:
        """The sentence that says why this game stops another starting here."""
        view = self.view
        if view.started_at is None and view.seats[view.own_side].draft:
            return _("You have placed a fleet for this game.")
        return _("You have this game in this channel.")

    def cost_of_resigning(self) -> str:
        if self.view.shots_fired:
            return _("It counts as a loss.")
        return _("No shot has been fired yet, so it won't count as a loss.")
