"""Starting a practice game of Sonar, and showing it."""

from seabattle.ai.sonar.dealing import SONAR_LEVELS
from seabattle.engine import Level
from seabattle.features.sonar import PRACTICE, practice
from seabattle.model import Listing

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...words.sonar import PracticeWords, practice_title
from ..play.entering import send_board
from ..play.one_attempt import UnrankedPresenter


class PracticePresenter(UnrankedPresenter, PracticeWords, mode=PRACTICE):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return practice_title()


@action("sonar")
async def practise(request: Request, control: Control) -> None:
    if control.detail and control.detail not in SONAR_LEVELS:
        raise UnknownControl
    request.ignore_double_tap()
    level = Level(control.detail) if control.detail else None
    match_id = await practice.begin(request.context, request.member, request.place, level)
    async with request.enter(match_id) as session:
        await send_board(request, session)
