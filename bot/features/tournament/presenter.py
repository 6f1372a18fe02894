"""How a tournament's game is shown: as a duel that names its round and leads to the bracket."""

from dataclasses import replace

from renderers.bracket_words import round_name
from seabattle.language import _
from seabattle.model import Ending, Mode, Notice, Phase

from ...screens.screen import Button, Screen, lines
from ...screens.wording import dotted, relative
from ..duel.presenter import DuelPresenter
from .wording import bracket_button


class TournamentPresenter(DuelPresenter, mode=Mode.TOURNAMENT):
    @property
    def lateness_loses(self) -> bool:
        return True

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

    def before_battle(self) -> Screen:
        screen = super().before_battle()
        return replace(screen, rows=[[*screen.rows[0], self._bracket]])

    def battle(self) -> Screen:
        screen = super().battle()
        *keys, controls = screen.rows
        return replace(screen, rows=[*keys, [*controls, self._bracket]])

    def ending_buttons(self) -> list[Button]:
        return [*self.review_buttons(), self._bracket]

    def called_off(self) -> Screen:
        return replace(super().called_off(), rows=[[self._bracket]])

    def _ping_text(self, players: str, opponent: str | None) -> str:
        view = self.view
        if view.notice is not Notice.BEGUN:
            return super()._ping_text(players, opponent)
        when = relative(view.timer.deadline)
        if view.phase is Phase.SETUP:
            first = _("Place your fleets.")
        else:
            first = _("**{name} to fire**.", name=self.name(view.side_to_fire))
        return lines(
            dotted(_("{players}, your tournament game begins", players=players), self._round),
            f"{first} {_('Time runs out {when}, and then you forfeit.', when=when)}",
        )

    @property
    def _round(self) -> str:
        return round_name(self.view.round_of or 0)

    @property
    def _bracket(self) -> Button:
        return bracket_button(self.view.tournament_id or 0)
