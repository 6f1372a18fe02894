"""Buttons on messages that a release has posted keep working. Add to these lists; never remove."""

import re
from pathlib import Path

import pytest

import bot.features
import bot.web.features
from bot.interactions.actions import ACTIONS, action
from bot.screens.controls import Control
from bot.web.commands import COMMANDS
from bot.words.offers import Shortcut

POSTED_ACTIONS = """
    accept accuracy arena-again arena-at arena-call-off arena-join arena-pause arena-table audience
    back board bracket call-off call-off-no call-off-yes challenge choose clear-role column
    computer-instead decline dismissed end-game erase erase-no erase-yes event-page exclude finished
    fire fire-in fleet games help hint hint-fire join-hunt leaderboard low-scores more move new-hunt
    open open-board page pick play play-computer post-daily-here raid-again raid-column raid-fire
    raid-panel raid-status refresh rematch remind resign resign-no resign-yes restart review
    review-other review-page salvo server-choice setting share shuffle sign-out start stats-page
    status strike today tournament-again tournament-at tournament-join tournament-leave
    tournament-page tournament-play tournament-remove tournament-start train-back train-column
    train-next train-square train-type train-typed try-again type type-fleet typed typed-fleet
    uncover unpick withdraw

    block find-opponent hear-remarks invitation invite other-servers play-someone remark remarks
    withdraw-offer

    daily-post daily-post-time night night-time server-zone
    archive archive-month past-daily share-profile sonar
    computer events open-home resume
"""
POSTED_SHORTCUTS = """
    arena challenge computer daily data games grid help hunt pass-and-play play raid salvo settings
    stats tournament train
"""
POSTED_DETAILS = (
    "",
    "B4",
    "A1.B2.C10",
    "0.3.left",
    "month.2026-01-01",
    "ten.hard.1.0.computer.0.1",
)
SOURCE = "".join(path.read_text("utf-8") for path in Path(bot.__file__).parent.rglob("*.py"))


def test_every_posted_id_is_read_as_it_was_written_and_has_a_handler():
    for name in POSTED_ACTIONS.split():
        assert name in ACTIONS
        for detail in POSTED_DETAILS:
            posted = f"sb:{name}:{2**63 - 1}:12:{detail}"
            assert Control.parse(posted) == (name, 2**63 - 1, 12, detail)
            assert str(Control.parse(posted)) == posted
    assert set(POSTED_SHORTCUTS.split()) <= set(Shortcut)


def test_every_action_that_a_screen_names_has_a_handler():
    named = set(re.findall(r'\bControl\(\s*"([^"]+)"', SOURCE))
    assert len(named) > 30
    assert named <= set(ACTIONS)


def test_every_verb_that_is_offered_has_a_handler():
    offered = set(re.findall(r'\b_?[Oo]ffer\(\s*(?:tournament, )?"([^"]+)"', SOURCE))
    assert len(offered) > 20
    assert offered <= ACTIONS.keys() | COMMANDS.keys()


def test_an_action_cannot_be_declared_twice():
    with pytest.raises(ValueError, match="has a handler already"):
        action("fire")(ACTIONS["status"].handler)
