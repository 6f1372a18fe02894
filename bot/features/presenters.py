"""The presenter of each mode."""

from bot.features.computer.presenter import ComputerPresenter
from bot.features.daily.presenter import DailyPresenter
from bot.features.duel.presenter import DuelPresenter
from bot.features.game.presenter import Presenter
from bot.features.hunt.presenter import HidingPresenter, HuntPresenter
from bot.features.pass_and_play.presenter import PassAndPlayPresenter
from seabattle.model import Listing, MatchView, Mode

PRESENTERS: dict[str, type[Presenter]] = {
    Mode.COMPUTER: ComputerPresenter,
    Mode.DUEL: DuelPresenter,
    Mode.PASS_AND_PLAY: PassAndPlayPresenter,
    Mode.DAILY: DailyPresenter,
    Mode.HUNT: HuntPresenter,
    Mode.HIDING: HidingPresenter,
}


def present(view: MatchView) -> Presenter:
    return PRESENTERS[view.mode](view)


def listed(game: Listing) -> str:
    """A game's name in a list, even if its row is damaged."""
    return PRESENTERS.get(game.mode, Presenter).listed(game)
