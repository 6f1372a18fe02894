"""The things done in games that a member's career keeps a count of."""

from enum import StrEnum, auto


class Feat(StrEnum):
    """The values are stored, so never rename one."""

    GAME = auto()
    BEAT_EASY = auto()
    BEAT_MEDIUM = auto()
    BEAT_NORMAL = auto()
    BEAT_HARD = auto()
    BEAT_EXPERT = auto()
    BEAT_NEMESIS = auto()
    COMEBACK = auto()
    NO_LOSSES = auto()
    DUEL = auto()
    DUEL_WON = auto()
    EVENT_GAME = auto()
    DAILY = auto()
    UNDER_PAR = auto()
    PERFECT_SONAR = auto()
    PERFECT_HARD_SONAR = auto()
    PAST_DAILY = auto()
    STREAK = auto()
    """Not a count, but the longest run of dailies."""
