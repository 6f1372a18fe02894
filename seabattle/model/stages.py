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
    """The fleet that was being placed has been posted as an open hunt."""


class Notice(StrEnum):
    """Why a game has a ping to send. A ping is a new message, since an edit notifies nobody."""

    TURN = "turn"
    REMINDER = "reminder"
    MOVED = "moved"
    BEGUN = "begun"
    """The game has begun somewhere that its players are not looking."""
    ACCEPTED = "accepted"
    """The challenge was accepted so late that its maker has probably looked away."""
    REMATCH = "rematch"
    RESULT = "result"


class PlayerAction(StrEnum):
    """Something that one mode lets its players do, and another may not."""

    ANSWER_CHALLENGE = "answer-challenge"
    WITHDRAW = "withdraw"
    SEE_FLEET = "see-fleet"
    FIRE = "fire"
    HINT = "hint"
    RESIGN = "resign"
    JOIN = "join"
    """Join by a button on a post, which a member can do without having the commands."""
    HIDE_FLEET = "hide-fleet"
    START_ALONE = "start-alone"
    OFFER_REMATCH = "offer-rematch"
    REMARK = "remark"
    BLOCK = "block"
    SHARE = "share"
    CHOOSE_AUDIENCE = "choose-audience"
