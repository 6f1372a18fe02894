"""The Rematch button: the same game again or a level up, at once or when the opponent agrees."""

from seabattle.engine import Level
from seabattle.model import PlayerAction

from ..interactions.actions import action
from ..interactions.request import Request
from ..screens.controls import Control
from .duel.challenges import offer_rematch
from .game.entering import clicked_game
from .game.starting import start


@action("rematch")
async def rematch(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        if PlayerAction.OFFER_REMATCH in session.view.actions:
            await offer_rematch(request, session)
            return
        request.ignore_double_tap()
        wanted = session.same_again()
    if wanted.level and control.detail in list(Level):
        wanted = wanted._replace(level=Level(control.detail))
    await start(request, wanted)
