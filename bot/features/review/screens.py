"""What a review shows."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from discord import Embed
from discord.utils import format_dt

from renderers import Picture, describe_shot, heat_picture, replay_picture, review_picture
from renderers.words import percent
from seabattle.ai import ShotReview
from seabattle.coaching.reviews import Access, Report
from seabattle.engine import Outcome
from seabattle.language import _, ngettext, number
from seabattle.model import MatchView

from ...screens.controls import Action
from ...screens.screen import Button, Screen, card, lines
from ...screens.shortcuts import Shortcut, offering
from ...screens.wording import dotted, rules_text, small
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
    add(dotted(_("Review"), rules_text(view.rules)), _summary(view, report), chart)
    if report.lesson:
        add(*lesson_card(report.lesson, view.rules, presenter.wants_picture))
    for shot in reviewed.costliest:
        title = dotted(_("Shot {number}", number=shot.index + 1), describe_shot(shot.shot))
        text = _(
            "{square} had a chance of {chance}. Better was **{best}**, at {best_chance}.",
            square=shot.shot.square,
            chance=percent(shot.chance),
            best=shot.best,
            best_chance=percent(shot.best_chance),
        )
        add(title, text, _heat(report, shot) if presenter.wants_picture else None)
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


def _summary(view: MatchView, report: Report) -> str:
    reviewed, name = report.review, present(view).name(view.own_side)
    if report.chart.afloat:
        fired = ngettext(
            "{name} fired {count} shot, with ships still afloat.",
            "{name} fired {count} shots, with ships still afloat.",
            len(reviewed.shots),
            name=name,
        )
    else:
        fired = ngettext(
            "{name} fired {count} shot.",
            "{name} fired {count} shots.",
            len(reviewed.shots),
            name=name,
        )
    expert = _("Expert needs about **{shots}** for this fleet.", shots=round(report.expert_shots))
    return lines(
        _(
            "**Accuracy {accuracy}%**: each shot's chance, against the best on offer.",
            accuracy=round(reviewed.accuracy),
        ),
        ngettext(
            "**Luck {luck}**: {count} hit, where those shots earn {expected} on average.",
            "**Luck {luck}**: {count} hits, where those shots earn {expected} on average.",
            reviewed.hits,
            luck=("+" if reviewed.luck >= 0 else "") + number(reviewed.luck, 1),
            expected=number(reviewed.expected_hits, 1),
        ),
        f"{fired} {expert}",
        "\n" + _("**Advice**") if reviewed.advice else None,
        *(f"- {advice}" for advice in reviewed.advice),
    )


def _heat(report: Report, shot: ShotReview) -> Picture:
    known, title = report.chart.before(shot.known), _("SHOT {number}", number=shot.index + 1)
    salvo = [one.shot.square for one in report.review.shots if one.known == shot.known]
    return heat_picture(known, shot.chances, shot.best, shot.shot.square, title, salvo)
