"""A review that steps through a game's shots, and a training position."""

from renderers.words import describe_shot, percent
from seabattle.ai.review.scoring import ShotReview
from seabattle.coaching import training
from seabattle.coaching.reviews import open_review
from seabattle.engine import Rules
from seabattle.language import _
from seabattle.sessions import watching

from ...words.coaching import (
    advice_text,
    answer_text,
    better_shot_text,
    lesson_text,
    review_text,
    runs_text,
)
from ...words.narrators import narrate
from ...words.terms import dotted, lines
from .parts import (
    MENU,
    TRAINING,
    Json,
    Scene,
    Visit,
    button,
    heat_data,
    number_of,
    rules_data,
    waters_data,
)


async def review_scene(visit: Visit, game: int, side: int | None) -> Scene:
    context, member = visit.context, visit.member
    place = (await watching.look_on_page(context, game, member)).place
    async with context.queues.reviews.turn(member.id):
        access, report = await open_review(context, game, member, side, place)
    view, narrator = access.view, narrate(access.view)
    name, target = narrator.name(view.own_side), view.board.target_of(view.own_side)
    buttons = [
        button(_("Train"), "open", subject=TRAINING),
        button(_("Menu"), "open", subject=MENU),
    ]
    if (other := access.other_side) is not None:
        label = _("Review {name}", name=narrator.name(other))
        buttons.insert(0, button(label, "open", subject=f"r{game}.{other}"))
    lesson = report.lesson and lesson_text(report.lesson)
    summary = lines(review_text(name, report), advice_text(report.review), lesson)
    data = {
        "type": "review",
        "title": _("Review"),
        "details": narrator.heading(),
        "rules": rules_data(view.rules),
        "waters": waters_data(
            target,
            _("Enemy waters"),
            narrator.sides(view.side if access.is_own else None)[1 - view.own_side].name,
        ),
        "steps": [_step(shot, view.rules) for shot in report.review.shots],
        "summary": [line for line in summary.split("\n") if line],
        "buttons": buttons,
    }
    return Scene(f"r{game}.{view.own_side}", data)


def training_scene(lesson: training.Lesson) -> Scene:
    trainee, chart, solution = lesson
    rules, answer = chart.rules, trainee.answer
    touching = _("ships may touch") if rules.touching else _("ships may not touch")
    data = {
        "type": "training",
        "title": _("Training"),
        "details": dotted(rules.rule_set.label, touching),
        "rules": rules_data(rules),
        "waters": waters_data(chart, _("Enemy waters"), runs_text(trainee)),
        "number": trainee.number,
        "prompt": _("🎯 **Which square is likeliest to hold a ship?**"),
        "heat": None,
        "reason": "",
        "buttons": [],
    }
    if solution and answer:
        heat = heat_data(solution.chances, solution.right, rules)
        data |= {
            "prompt": answer_text(answer, solution),
            "heat": heat | {"chosen": number_of(answer, rules.size)},
            "reason": solution.reason.translated(),
            "buttons": [button(_("Next"), "next", is_main=True, seen=trainee.number)],
        }
    return Scene(TRAINING, data)


def _step(shot: ShotReview, rules: Rules) -> Json:
    verdict = _(
        "{square} had a chance of {chance}.", square=shot.shot.square, chance=percent(shot.chance)
    )
    heat = heat_data(shot.chances, [shot.best], rules)
    return {
        "known": shot.known,
        "heat": heat | {"chosen": number_of(shot.shot.square, rules.size)},
        "title": dotted(_("Shot {number}", number=shot.index + 1), describe_shot(shot.shot)),
        "text": better_shot_text(shot) if shot.cost else verdict,
        "accuracy": round(shot.accuracy),
    }
