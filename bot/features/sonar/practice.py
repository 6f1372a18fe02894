"""Starting a practice game of Sonar, and showing it."""

from seabattle.engine import Level
from seabattle.features.sonar import PRACTICE, practice
from seabattle.model import Listing

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.game_menus import read_level
from ...words.sonar import PracticeWords, practice_title
from ..play.entering import send_board
from ..play.one_attempt import UnrankedPresenter


class PracticePresenter(UnrankedPresenter, PracticeWords, mode=PRACTICE):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return practice_title()


@action("sonar")
async def practise(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    await start_practice(request, read_level(control.detail) if control.detail else None)


async def start_practice(request: Request, level: Level | None = None) -> None:
    match_id = await practice.begin(request.context, request.member, request.place, level)
    async with request.enter(match_id) as session:
        await send_board(request, session)
