"""What a review shows."""

from dataclasses import replace
from itertools import accumulate

from discord import Embed

from bot.features.presenters import present
from bot.features.review.lessons import lesson_card
from bot.screens.screen import Screen, card, lines
from bot.screens.wording import dotted, relative, rules_text, small
from renderers import Picture, describe_shot, heat_picture, replay_picture, review_picture
from renderers.words import percent
from seabattle.engine import Outcome
from seabattle.language import _, ngettext, number
from seabattle.model import MatchView
from seabattle.sessions.analysis import Report, ShotReview


def review_screen(view: MatchView, report: Report, note: str | None) -> Screen:
    """Cards in reading order: the summary, the costliest shots, then the replay."""
    reviewed, presenter = report.review, present(view)
    files: list[Picture] = []
    cards: list[Embed] = []

    def add(title: str, text: str | None, picture: Picture | None) -> None:
        if picture:
            picture = replace(picture, filename=f"{len(files) + 1}-{picture.filename}")
            files.append(picture)
        cards.append(card(title, text, picture))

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
        sides = presenter.sides(view.side)
        add(_("Replay"), None, replay_picture(view.board, sides, 1 - view.own_side))
    ended = _("ended {when}", when=relative(view.ended_at)) if view.ended_at else None
    return Screen(lines(dotted(presenter.heading(), ended), small(note)), embeds=cards, files=files)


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
