"""The More button, which gives a player who has not installed the app what commands would."""

from bot.features.account.data import show_data
from bot.features.account.settings import show_settings
from bot.features.game import keypad
from bot.features.game.entering import clicked_game, update_if_stale
from bot.features.help.guide import install_line, show_help
from bot.features.presenters import present
from bot.interactions.request import Request
from bot.screens.controls import Action, Control, UnknownControl
from bot.screens.screen import Button, Screen, lines
from bot.screens.wording import small
from seabattle.language import phrase

_PAGES = {
    "settings": (phrase("Settings"), show_settings),
    "help": (phrase("Help"), show_help),
    "data": (phrase("My data"), show_data),
}


async def more(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        await update_if_stale(request, session, control)
        view = session.view
    pages = [
        Button(label.translated(), Control(Action.OPEN, detail=name))
        for name, (label, _show) in _PAGES.items()
    ]
    text = lines(present(view).heading(), small(install_line(request)))
    await request.reply.private(Screen(text, [[keypad.show_board(view), *pages]]))


async def open_page(request: Request, control: Control) -> None:
    if control.detail not in _PAGES:
        raise UnknownControl
    await _PAGES[control.detail][1](request)
