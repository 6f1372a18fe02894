"""Which command each shortcut button stands for."""

from seabattle.engine import RuleSet

from ..interactions.actions import action
from ..interactions.commands import handler_of
from ..interactions.request import Request
from ..screens.controls import Control, UnknownControl
from ..words.offers import Shortcut
from .coaching.training import train_command
from .computer.commands import new_command
from .daily.commands import open_today
from .duel.challenges import challenge_command
from .events.arena.commands import arena_command
from .events.hunt.commands import hunt_command
from .events.raid.commands import raid_command
from .events.tournament.commands import tournament_command
from .home.help import help_command
from .home.menu import play_command
from .members.data import data_command
from .members.settings import settings_command
from .pass_and_play.commands import pass_and_play_command
from .play.lists import games_command
from .standings.stats import stats_command

_HANDLERS = {
    Shortcut.PLAY: handler_of(play_command),
    Shortcut.COMPUTER: handler_of(new_command),
    Shortcut.GRID: handler_of(new_command, rules=RuleSet.GRID),
    Shortcut.SALVO: handler_of(new_command, salvo=True),
    Shortcut.DAILY: open_today,
    Shortcut.CHALLENGE: handler_of(challenge_command),
    Shortcut.HUNT: handler_of(hunt_command),
    Shortcut.RAID: handler_of(raid_command),
    Shortcut.ARENA: handler_of(arena_command),
    Shortcut.TOURNAMENT: handler_of(tournament_command),
    Shortcut.PASS_AND_PLAY: handler_of(pass_and_play_command),
    Shortcut.TRAIN: handler_of(train_command),
    Shortcut.GAMES: handler_of(games_command),
    Shortcut.STATS: handler_of(stats_command),
    Shortcut.SETTINGS: handler_of(settings_command),
    Shortcut.DATA: handler_of(data_command),
    Shortcut.HELP: handler_of(help_command),
}


@action("open")
async def run_shortcut(request: Request, control: Control) -> None:
    if control.detail not in list(Shortcut):
        raise UnknownControl
    request.ignore_double_tap()
    await _HANDLERS[Shortcut(control.detail)](request)
