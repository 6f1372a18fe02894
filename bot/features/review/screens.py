"""What a review shows."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from discord import Embed
from discord.utils import format_dt

from renderers import Picture, describe_shot, heat_picture, replay_picture, review_picture
from seabattle.ai import ShotReview
from seabattle.coaching.reviews import Access, Report
from seabattle.engine import Outcome
from seabattle.language import _

from ...screens.controls import Action
from ...screens.screen import Button, Screen, card
from ...screens.shortcuts import Shortcut, offering
from ...screens.wording import small
from ...words.coaching import better_shot_text, review_text
from ...words.terms import dotted, lines, rules_text
from ..game import keypad
from ..game.presenter import present
from .lessons import lesson_card


def review_screen(
    access: Access, report: Report, note: str | None, checkpoint: Callable[[], None]
) -> Screen:
    """Cards in reading order: the summary, the costliest shots, then the replay.

    `checkpoint` is called between pictures.
    """
    view = access.view
    reviewed, presenter = report.review, present(view)
    files: list[Picture] = []
    cards: list[Embed] = []

    def add(title: str, text: str | None, picture: Picture | None) -> None:
        if picture:
            picture = replace(picture, filename=f"{len(files) + 1}-{picture.filename}")
            files.append(picture)
        cards.append(card(title, text, picture))
        checkpoint()

    accuracy = [shot.accuracy for shot in reviewed.shots]
    luck = accumulate((one.shot.outcome is not Outcome.MISS) - one.chance for one in reviewed.shots)
    chart = review_picture(accuracy, list(luck)) if presenter.wants_picture else None
    add(
        dotted(_("Review"), rules_text(view.rules)),
        review_text(presenter.name(view.own_side), report),
        chart,
    )
    if report.lesson:
        add(*lesson_card(report.lesson, view.rules, presenter.wants_picture))
    for shot in reviewed.costliest:
        title = dotted(_("Shot {number}", number=shot.index + 1), describe_shot(shot.shot))
        add(title, better_shot_text(shot), _heat(report, shot) if presenter.wants_picture else None)
    if presenter.wants_picture:
        sides = presenter.sides(view.side if access.is_own else None)
        add(_("Replay"), None, replay_picture(view.board, sides, 1 - view.own_side, checkpoint))
    text = lines(_which_game(access), small(note))
    onwards = offering(Shortcut.TRAIN, Shortcut.GAMES)
    return Screen(text, [[*_other_player(access), *onwards]], files, cards)


def _which_game(access: Access) -> str:
    view, presenter = access.view, present(access.view)
    ended = _("ended {when}", when=format_dt(view.ended_at, "f")) if view.ended_at else None
    whose = _(
        "These are {name}'s shots, and the advice is to them.", name=presenter.name(view.own_side)
    )
    return lines(
        dotted(presenter.heading(), ended), presenter.verdict(), None if access.is_own else whose
    )


def _other_player(access: Access) -> list[Button]:
    view, side = access.view, access.other_side
    if side is None:
        return []
    # Translators: a button that opens the review of this player's shots.
    label = _("Review {name}", name=present(view).raw_name(side))
    return [keypad.button(view, label, Action.REVIEW_OTHER, str(side))]


def _heat(report: Report, shot: ShotReview) -> Picture:
    known, title = report.chart.before(shot.known), _("SHOT {number}", number=shot.index + 1)
    salvo = [one.shot.square for one in report.review.shots if one.known == shot.known]
    return heat_picture(known, shot.chances, shot.best, shot.shot.square, title, salvo)
