"""The Rematch button: the same game again or a level up, at once or when the opponent agrees."""

from bot.features.duel.challenges import offer_rematch
from bot.features.game.entering import clicked_game
from bot.features.game.starting import same_again, start
from bot.interactions.request import Request
from bot.screens.controls import Control
from seabattle.engine import Level
from seabattle.model import PlayerAction


async def rematch(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        if PlayerAction.OFFER_REMATCH in session.view.actions:
            await offer_rematch(request, session)
            return
        request.ignore_double_tap()
        wanted = same_again(session)
    if wanted.level and control.detail in list(Level):
        wanted = wanted._replace(level=Level(control.detail))
    await start(request, wanted)
