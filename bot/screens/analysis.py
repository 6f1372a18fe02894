"""Hints and reviews."""

from dataclasses import replace
from itertools import accumulate

from discord import ButtonStyle, Embed

from bot.controls import Action
from bot.screens.keypad import button
from bot.screens.screen import Screen, card, lines
from bot.screens.wording import name_of, rules_text, sides_of
from renderers import Picture, describe_shot, heat_picture, plural, replay_picture, review_picture
from renderers.words import percent
from seabattle.engine import Outcome
from seabattle.sessions.analysis import Hint, Report, ShotReview
from seabattle.sessions.model import Match


def hint(match: Match, found: Hint) -> Screen:
    text_mode = match.seats[0].preferences.text_mode
    best = found.likeliest(3 if text_mode else 1)
    told = ", ".join(f"**{square}** ({percent(found.chances[square])})" for square in best)
    text = lines(
        f"Likeliest to hold a ship: {told}.",
        f"-# {plural(match.hints, 'hint')} this game. A game with hints sets no record.",
    )
    buttons = [
        button(match, f"Fire at {square}", Action.HINT_FIRE, str(square), ButtonStyle.danger)
        for square in best
    ]
    files = [] if text_mode else [heat_picture(found.chart, found.chances, best[0])]
    return Screen(text, [buttons], files)


def review(match: Match, side: int, report: Report) -> Screen:
    """Cards in reading order: the summary, the costliest shots, then the replay."""
    reviewed, text_mode = report.review, match.seats[side].preferences.text_mode
    files: list[Picture] = []
    cards: list[Embed] = []

    def add(title: str, text: str | None, picture: Picture | None) -> None:
        if picture:
            picture = replace(picture, filename=f"{len(files) + 1}-{picture.filename}")
            files.append(picture)
        cards.append(card(title, text, picture))

    accuracy = [shot.accuracy for shot in reviewed.shots]
    luck = accumulate((one.shot.outcome is not Outcome.MISS) - one.chance for one in reviewed.shots)
    chart = None if text_mode else review_picture(accuracy, list(luck))
    add(f"Review · {rules_text(match.rules)}", _summary(match, side, report), chart)
    for shot in reviewed.costliest:
        title = f"Shot {shot.index + 1} · {describe_shot(shot.shot)}"
        text = (
            f"{shot.shot.square} had a {percent(shot.chance)} chance. "
            f"Better was **{shot.best}**, at {percent(shot.best_chance)}."
        )
        add(title, text, None if text_mode else _heat(report, shot))
    if not text_mode:
        add(
            "Replay", None, replay_picture(match.game.final_view(), sides_of(match, side), 1 - side)
        )
    return Screen(embeds=cards, files=files)


def _summary(match: Match, side: int, report: Report) -> str:
    reviewed = report.review
    finished = "" if not report.chart.afloat else ", with ships still afloat"
    return lines(
        f"**Accuracy {reviewed.accuracy:.0f}%**: each shot's chance, against the best on offer.",
        f"**Luck {reviewed.luck:+.1f}**: {plural(reviewed.hits, 'hit')}, "
        f"where those shots earn {reviewed.expected_hits:.1f} on average.",
        f"{name_of(match, side)} fired {plural(len(reviewed.shots), 'shot')}{finished}. "
        f"Expert needs about **{report.expert_shots:.0f}** for this fleet.",
        "\n**Advice**" if reviewed.advice else None,
        *(f"- {advice}" for advice in reviewed.advice),
    )


def _heat(report: Report, shot: ShotReview) -> Picture:
    known = report.chart.before(shot.index)
    return heat_picture(known, shot.chances, shot.best, shot.shot.square, f"SHOT {shot.index + 1}")
