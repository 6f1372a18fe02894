"""Which command each shortcut button stands for."""

from bot.features.account.data import data_command
from bot.features.account.settings import settings_command
from bot.features.computer.commands import new_command
from bot.features.daily.playing import daily_command
from bot.features.duel.challenges import challenge_command
from bot.features.games.listing import games_command
from bot.features.help.guide import help_command
from bot.features.pass_and_play.commands import pass_and_play_command
from bot.features.stats.commands import stats_command
from bot.features.training.practising import train_command
from bot.interactions.commands import handler_of
from bot.interactions.request import Request
from bot.screens.controls import Control, UnknownControl
from bot.screens.shortcuts import Shortcut
from seabattle.engine import RuleSet

_HANDLERS = {
    Shortcut.COMPUTER: handler_of(new_command),
    Shortcut.GRID: handler_of(new_command, rules=RuleSet.GRID),
    Shortcut.SALVO: handler_of(new_command, salvo=True),
    Shortcut.DAILY: handler_of(daily_command),
    Shortcut.CHALLENGE: handler_of(challenge_command),
    Shortcut.PASS_AND_PLAY: handler_of(pass_and_play_command),
    Shortcut.TRAIN: handler_of(train_command),
    Shortcut.GAMES: handler_of(games_command),
    Shortcut.STATS: handler_of(stats_command),
    Shortcut.SETTINGS: handler_of(settings_command),
    Shortcut.DATA: handler_of(data_command),
    Shortcut.HELP: handler_of(help_command),
}


async def take(request: Request, control: Control) -> None:
    if control.detail not in list(Shortcut):
        raise UnknownControl
    request.ignore_double_tap()
    await _HANDLERS[Shortcut(control.detail)](request)
