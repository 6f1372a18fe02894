"""Component ids. All that a button needs is in its id, so it outlives any restart.

Posted buttons must keep working in later releases: add actions, and never rename one.
"""

import re
from enum import StrEnum
from typing import NamedTuple

from seabattle.language import phrase
from seabattle.model.refusals import GuidedRefusal, NextStep

PREFIX = "sb:"

_ID = re.compile(rf"{PREFIX}([a-z-]+):([0-9]{{1,19}}):([0-9]{{1,6}}):([A-Za-z0-9.-]{{0,40}})")
_LARGEST_ID = 2**63 - 1


class Action(StrEnum):
    COLUMN = "column"
    BACK = "back"
    FIRE = "fire"
    TYPE = "type"
    TYPED = "typed"
    STATUS = "status"
    FLEET = "fleet"
    REFRESH = "refresh"
    UNCOVER = "uncover"
    RESIGN = "resign"
    RESIGN_YES = "resign-yes"
    RESIGN_NO = "resign-no"
    RESTART = "restart"
    REMATCH = "rematch"
    HINT = "hint"
    HINT_FIRE = "hint-fire"
    REVIEW = "review"
    START = "start"
    SHUFFLE = "shuffle"
    PICK = "pick"
    MOVE = "move"
    TYPE_FLEET = "type-fleet"
    TYPED_FLEET = "typed-fleet"
    ACCEPT = "accept"
    DECLINE = "decline"
    WITHDRAW = "withdraw"
    TODAY = "today"
    SHARE = "share"
    JOIN_HUNT = "join-hunt"
    NEW_HUNT = "new-hunt"
    LEADERBOARD = "leaderboard"
    PAGE = "page"
    SETTING = "setting"
    ERASE = "erase"
    ERASE_YES = "erase-yes"
    ERASE_NO = "erase-no"
    BOARD = "board"
    DISMISSED = "dismissed"
    STRIKE = "strike"
    EXCLUDE = "exclude"
    LOW_SCORES = "low-scores"
    CLEAR_ROLE = "clear-role"
    END_GAME = "end-game"
    UNPICK = "unpick"
    SALVO = "salvo"
    PLAY = "play"
    GAMES = "games"
    TRY_AGAIN = "try-again"
    COMPUTER_INSTEAD = "computer-instead"
    SERVER_CHOICE = "server-choice"
    HELP = "help"
    MORE = "more"
    OPEN = "open"
    FINISHED = "finished"
    REVIEW_OTHER = "review-other"
    ACCURACY = "accuracy"
    TRAIN_COLUMN = "train-column"
    TRAIN_BACK = "train-back"
    TRAIN_SQUARE = "train-square"
    TRAIN_TYPE = "train-type"
    TRAIN_TYPED = "train-typed"
    TRAIN_NEXT = "train-next"
    TOURNAMENT_JOIN = "tournament-join"
    TOURNAMENT_LEAVE = "tournament-leave"
    TOURNAMENT_START = "tournament-start"
    TOURNAMENT_AGAIN = "tournament-again"
    CALL_OFF = "call-off"
    CALL_OFF_YES = "call-off-yes"
    CALL_OFF_NO = "call-off-no"
    BRACKET = "bracket"
    FIRE_IN = "fire-in"
    TOURNAMENT_AT = "tournament-at"
    TOURNAMENT_REMOVE = "tournament-remove"
    OPEN_BOARD = "open-board"
    SIGN_OUT = "sign-out"
    CHOOSE = "choose"
    PLAY_COMPUTER = "play-computer"
    CHALLENGE = "challenge"
    AUDIENCE = "audience"
    REMIND = "remind"
    REVIEW_PAGE = "review-page"
    STATS_PAGE = "stats-page"
    POST_DAILY_HERE = "post-daily-here"
    RAID_PANEL = "raid-panel"
    RAID_COLUMN = "raid-column"
    RAID_FIRE = "raid-fire"
    RAID_STATUS = "raid-status"
    RAID_AGAIN = "raid-again"
    ARENA_JOIN = "arena-join"
    ARENA_PAUSE = "arena-pause"
    ARENA_TABLE = "arena-table"
    ARENA_CALL_OFF = "arena-call-off"
    ARENA_AGAIN = "arena-again"
    ARENA_AT = "arena-at"
    EVENT_PAGE = "event-page"
    TOURNAMENT_PAGE = "tournament-page"
    TOURNAMENT_PLAY = "tournament-play"


_ACTIONS = frozenset(Action)


class UnknownControl(GuidedRefusal):
    def __init__(self) -> None:
        super().__init__(phrase("That button doesn't work here."), next_step=NextStep.BOARD)


class Control(NamedTuple):
    """The id of a button, menu or form: what it does, and to what.

    >>> str(Control(Action.FIRE, 7, 12, "B4"))
    'sb:fire:7:12:B4'
    """

    action: Action
    subject: int = 0
    """The id of what it acts on: a game, hunt, tournament or member."""
    version: int = 0
    """A number that depends on the action: shots seen, a fleet's edits, a page or a switch."""
    detail: str = ""

    def __str__(self) -> str:
        return f"{PREFIX}{self.action}:{self.subject}:{self.version}:{self.detail}"

    @classmethod
    def parse(cls, custom_id: str) -> "Control":
        found = _ID.fullmatch(custom_id)
        if not found or found[1] not in _ACTIONS or int(found[2]) > _LARGEST_ID:
            raise UnknownControl
        return cls(Action(found[1]), int(found[2]), int(found[3]), found[4])
