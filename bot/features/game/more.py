"""The More button, which gives a player who has not installed the app what commands would."""

from bot.features.game import keypad
from bot.features.game.entering import clicked_game, update_if_stale
from bot.features.help.guide import install_line
from bot.features.presenters import present
from bot.interactions.request import Request
from bot.screens.controls import Control
from bot.screens.screen import Screen, lines
from bot.screens.shortcuts import Shortcut
from bot.screens.wording import small


async def more(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        await update_if_stale(request, session, control)
        view = session.view
    pages = [one.button() for one in (Shortcut.SETTINGS, Shortcut.HELP, Shortcut.DATA)]
    text = lines(present(view).heading(), small(install_line(request)))
    await request.reply.private(Screen(text, [[keypad.show_board(view), *pages]]))
