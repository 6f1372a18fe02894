"""Hints, a review that steps through a game's shots, and training."""

from typing import Annotated, Literal

from pydantic import Field

from seabattle.ai.review.scoring import ShotReview
from seabattle.engine import MAX_FLEET_TEXT, Rules
from seabattle.features.coaching import training
from seabattle.features.coaching.accuracy import REVIEW_QUEUE
from seabattle.features.coaching.hints import HINT_QUEUE, take_hint
from seabattle.features.coaching.reviews import Access, Report, expert_shots, open_review
from seabattle.play import current_games, watching

from ...words.coaching import (
    answer_offers,
    answer_text,
    highlights,
    hint_cost_text,
    hint_text,
    lesson_text,
    position_text,
    review_offers,
    review_text,
    review_title,
    runs_text,
    shot_text,
    shot_title,
    training_question,
    training_subtitle,
    training_title,
)
from ...words.game import words_for
from ...words.terms import lines
from ...words.typed import asks_for_status, read_square
from ..commands import (
    Command,
    Count,
    Id,
    Side,
    SquareNumber,
    buttons_for,
    note,
)
from ..scenes import (
    TRAINING,
    Address,
    Json,
    Scene,
    Visit,
    grid_names,
    heat_data,
    number_of,
    opens,
    rules_data,
    square_at,
    waters_data,
)


class Hint(Command):
    do: Literal["hint"]
    game: Id

    async def run(self, visit: Visit) -> Json:
        async with HINT_QUEUE.slot(visit.context, visit.member.id):
            view, hint = await take_hint(visit.context, self.game, visit.member)
        best = hint.salvo or hint.likeliest(1)
        heat = heat_data(hint.chances, best, view.rules)
        return {
            "type": "hint",
            "seen": view.shots_fired,
            "heat": heat | {"chances": []} if hint.deduction else heat,
            "text": hint_text(hint, best),
            "cost": hint_cost_text(1) if view.hints == 1 and not view.board.is_hunt else "",
        }


# Reviews


class Review(Command):
    do: Literal["review", "review-other"]
    game: Id
    side: Side | None = None
    allows_guests = True

    async def run(self, visit: Visit) -> Scene:
        return await _review_scene(visit, self.game, self.side)


@opens("r")
async def _open_review(visit: Visit, address: Address) -> Scene:
    return await _review_scene(visit, *address)


class Summary(Command):
    """Ask for the lines under a review, once it is shown in full."""

    do: Literal["review-summary"]
    game: Id
    side: Side
    allows_guests = True

    async def run(self, visit: Visit) -> Json:
        async with REVIEW_QUEUE.slot(visit.context, visit.member.id):
            access, report = await _look_at_review(visit, self.game, self.side)
            expert = await expert_shots(visit.context, access)
        name = words_for(access.view).name(access.view.own_side)
        lesson = report.lesson and lesson_text(report.lesson)
        told = lines(review_text(name, report, expert), *report.review.advice, lesson)
        return {"type": "summary", "lines": list(filter(None, told.split("\n")))}


async def _look_at_review(visit: Visit, game: int, side: int | None) -> tuple[Access, Report]:
    place = (await watching.look_on_page(visit.context, game, visit.member)).place
    return await open_review(visit.context, game, visit.member, side, place)


async def _review_scene(visit: Visit, game: int, side: int | None) -> Scene:
    async with REVIEW_QUEUE.slot(visit.context, visit.member.id):
        access, report = await _look_at_review(visit, game, side)
    view, words = access.view, words_for(access.view)
    target = view.board.target_of(view.own_side)
    fleet = words.sides(view.side if access.is_own else None)[1 - view.own_side]
    data = {
        "type": "review",
        "title": review_title(),
        "details": words.heading(),
        "rules": rules_data(view.rules),
        "waters": waters_data(target, grid_names()[1], fleet.name, fleet.face),
        "steps": [_step(shot, view.rules) for shot in report.review.shots],
        "highlights": [
            {"heading": heading, "text": text, "step": shot and shot.index}
            for heading, text, shot in highlights(report.review)
        ],
        "summary": {"do": "review-summary", "game": game, "side": view.own_side},
        "buttons": buttons_for(review_offers(access)),
    }
    return Scene(f"r{game}.{view.own_side}", data)


def _step(shot: ShotReview, rules: Rules) -> Json:
    heat = heat_data(shot.chances, [shot.best], rules)
    return {
        "known": shot.known,
        "heat": heat | {"chosen": number_of(shot.shot.square, rules.size)},
        "title": shot_title(shot),
        "text": shot_text(shot),
        "accuracy": round(shot.accuracy),
    }


# Training


class Answer(Command):
    do: Literal["train-square"]
    seen: Count
    square: SquareNumber

    async def run(self, visit: Visit) -> Scene:
        context, user_id = visit.context, visit.member.id
        size = (await training.current(context, user_id)).position.rules.size
        square = square_at(self.square, size)
        return _training_scene(visit, await training.answer(context, user_id, self.seen, square))


class TypedAnswer(Command):
    """What was typed in the box: a square, or `status`."""

    do: Literal["train-typed"]
    seen: Count
    text: Annotated[str, Field(max_length=MAX_FLEET_TEXT)]

    async def run(self, visit: Visit) -> Scene | Json:
        context, user_id = visit.context, visit.member.id
        chart = (await training.current(context, user_id)).position
        if asks_for_status(self.text):
            return note([position_text(chart)])
        square = read_square(self.text, chart.rules)
        return _training_scene(visit, await training.answer(context, user_id, self.seen, square))


class Next(Command):
    do: Literal["train-next"]
    seen: Count

    async def run(self, visit: Visit) -> Scene:
        return _training_scene(
            visit, await training.advance(visit.context, visit.member.id, self.seen)
        )


@opens(TRAINING, for_members=True)
async def _open_training(visit: Visit, address: Address) -> Scene:
    return _training_scene(visit, await training.begin(visit.context, visit.member.id))


def _training_scene(visit: Visit, lesson: training.Lesson) -> Scene:
    trainee, chart, solution = lesson
    rules, answer = chart.rules, trainee.answer
    data = {
        "type": "training",
        "title": training_title(),
        "details": training_subtitle(rules),
        "rules": rules_data(rules),
        "waters": waters_data(chart, grid_names()[1], grid_names()[1]),
        "runs": runs_text(trainee),
        "number": trainee.number,
        "prompt": training_question(),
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
            "buttons": buttons_for(answer_offers(visit.member.id, trainee)),
        }
    return Scene(TRAINING, data, playable=current_games.TRAINING)
