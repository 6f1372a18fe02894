"""A refusal as a member sees it: its cause, then the command to use next."""

from seabattle.engine import Refusal
from seabattle.language import _, phrase
from seabattle.model.refusals import GuidedRefusal, NextStep, WrongPlace

from ..screens.offers import shortcut_row
from ..screens.screen import Row
from ..words.offers import Shortcut

NEXT_STEPS = {
    NextStep.NEW_GAME: phrase("Start a game with `/seabattle play`."),
    NextStep.CHALLENGE: phrase("Offer a duel with `/seabattle challenge`."),
    NextStep.DAILY: phrase("`/seabattle daily` opens today's fleet."),
    NextStep.HUNT: phrase("`/seabattle hunt` posts a new fleet."),
    NextStep.PASS_AND_PLAY: phrase("For two people on one device, use `/seabattle pass-and-play`."),
    NextStep.BOARD: phrase(
        "In its channel, `/seabattle board` brings your game or challenge down."
    ),
    NextStep.FLEET: phrase("`/seabattle fleet` shows your ships."),
    NextStep.RESIGN: phrase("`/seabattle resign` gives it up."),
    NextStep.STATS: phrase("`/seabattle stats` shows your own results anywhere."),
    NextStep.TRAIN: phrase("`/seabattle train` sets you a position."),
}


_SHORTCUTS = {
    NextStep.NEW_GAME: Shortcut.PLAY,
    NextStep.CHALLENGE: Shortcut.CHALLENGE,
    NextStep.DAILY: Shortcut.DAILY,
    NextStep.HUNT: Shortcut.HUNT,
    NextStep.PASS_AND_PLAY: Shortcut.PASS_AND_PLAY,
    NextStep.BOARD: Shortcut.GAMES,
    NextStep.STATS: Shortcut.STATS,
    NextStep.TRAIN: Shortcut.TRAIN,
}


def next_step_rows(refusal: Refusal) -> list[Row]:
    """Return a button for a refusal's next step, if it has one."""
    step = refusal.next_step if isinstance(refusal, GuidedRefusal) else None
    return [shortcut_row(_SHORTCUTS[step])] if step in _SHORTCUTS else []


def explain(refusal: Refusal) -> str:
    sentences = [refusal.translated()]
    if isinstance(refusal, WrongPlace):
        sentences.append(
            _("You will find it in {channel}.", channel=f"<#{refusal.place.channel_id}>")
        )
    if isinstance(refusal, GuidedRefusal) and refusal.next_step:
        sentences.append(NEXT_STEPS[refusal.next_step].translated())
    return " ".join(sentences)
