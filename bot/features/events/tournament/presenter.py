"""How a tournament's game is shown: as a duel that names its round and leads to the bracket."""

from seabattle.features.events.tournament import TOURNAMENT
from seabattle.language import _
from seabattle.model import Notice, Phase

from ....screens.wording import relative
from ....words.events.tournament import TournamentWords
from ....words.terms import dotted, lines
from ...duel.presenter import DuelPresenter


class TournamentPresenter(DuelPresenter, TournamentWords, mode=TOURNAMENT):
    @property
    def lateness_loses(self) -> bool:
        return True

    def result(self) -> str:
        """The result, with a line that tells a winner to wait here for their next game."""
        view = self.view
        goes_on = view.side is not None and view.winner == view.side and view.round_of != 2
        if not goes_on:
            return super().result()
        verdict, *figures = super().result().split("\n")
        return lines(verdict, dotted(*figures), _("Your next game will appear here."))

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
