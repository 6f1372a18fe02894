"""The stages that a game goes through, and what can happen at each."""

from enum import StrEnum


class Phase(StrEnum):
    OFFERED = "offered"
    SETUP = "setup"
    BATTLE = "battle"
    OVER = "over"


class Ending(StrEnum):
    SUNK = "sunk"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    VOIDED = "voided"
    HIDDEN = "hidden"
    """The fleet that was being placed has gone to an open hunt."""


class Notice(StrEnum):
    """A short new message that a game has yet to send. Editing a board notifies nobody."""

    TURN = "turn"
    REMINDER = "reminder"
    MOVED = "moved"
    BEGUN = "begun"
    """The game has begun somewhere that its players are not looking."""
    REMATCH = "rematch"
    RESULT = "result"


class PlayerAction(StrEnum):
    """Something that one mode lets its players do, and another may not."""

    ANSWER_CHALLENGE = "answer-challenge"
    SEE_FLEET = "see-fleet"
    FIRE = "fire"
    HINT = "hint"
    RESIGN = "resign"
    JOIN = "join"
    """Come to it by a button on a post, and so perhaps without having the commands."""
    HIDE_FLEET = "hide-fleet"
    START_ALONE = "start-alone"
    OFFER_REMATCH = "offer-rematch"
    SHARE = "share"
