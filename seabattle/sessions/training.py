"""Training: one position at a time, which stays until it has been answered.

Each action's `seen` is the number of the position on the screen that it was chosen from. A stale
one changes nothing, and gets the lesson as it now stands.
"""

from random import Random
from typing import NamedTuple

from seabattle.ai import chances, exercises
from seabattle.ai.reasons import reason_for_best
from seabattle.engine import Chart, Square
from seabattle.engine.charts import check_target
from seabattle.language import Phrase, phrase
from seabattle.model import UnreadableGame
from seabattle.model.refusals import NextStep, NoGame
from seabattle.model.trainees import NUMBERS, Trainee
from seabattle.sessions import accuracy, matches
from seabattle.sessions.context import Context
from seabattle.storage import history, trainees
from seabattle.storage.database import Connection
from seabattle.storage.history import Judged

# These bound the work of finding one position.
_GAMES_LISTED = 100
_MOST_STEPS = 6
_MOST_GAMES_JUDGED = 2


class Solution(NamedTuple):
    chances: dict[Square, float]
    right: list[Square]
    """The best square first."""
    reason: Phrase


class Lesson(NamedTuple):
    trainee: Trainee
    position: Chart
    solution: Solution | None = None
    """Only once the position has been answered."""


async def current(context: Context, user_id: int) -> Lesson:
    trainee = await _load(context, user_id)
    if trainee is None or trainee.position is None:
        raise NoGame(phrase("That position is no longer stored."), next_step=NextStep.TRAIN)
    if trainee.owes_answer:
        return Lesson(trainee, trainee.position)
    return Lesson(trainee, trainee.position, await _solve(context, user_id, trainee.position))


async def begin(context: Context, user_id: int) -> Lesson:
    """The position that is waiting for an answer, or else a new one."""
    if await _load(context, user_id) is None:
        # Stored before the search, so that a deletion during it leaves no row to fill in.
        async with context.database.write() as connection:
            await trainees.enrol(connection, user_id, context.rng.randrange(NUMBERS))
    return await advance(context, user_id, seen=None)


async def advance(context: Context, user_id: int, seen: int | None) -> Lesson:
    trainee = await _load(context, user_id)
    if trainee and not trainee.owes_answer and seen in (None, trainee.number):
        async with context.queues.training.turn(user_id):
            await _set_position(context, user_id, trainee)
    return await current(context, user_id)


async def answer(context: Context, user_id: int, seen: int, square: Square) -> Lesson:
    lesson = await current(context, user_id)
    trainee, position = lesson.trainee, lesson.position
    if not trainee.owes_answer or seen != trainee.number:
        return lesson
    check_target(position.rules, position.tried, square)
    solution = await _solve(context, user_id, position)
    after = trainee.answered(square, rightly=square in solution.right)
    async with context.database.write() as connection:
        is_first = await trainees.save(connection, user_id, trainee, after)
    return Lesson(after, position, solution) if is_first else await current(context, user_id)


async def _load(context: Context, user_id: int) -> Trainee | None:
    async with context.database.read() as connection:
        return await trainees.load(connection, user_id)


async def _solve(context: Context, user_id: int, position: Chart) -> Solution:
    def work() -> Solution:
        chance = chances(position)
        return Solution(chance, exercises.right_answers(chance), reason_for_best(position, chance))

    async with context.queues.answers.turn(user_id):
        return await context.analysis_workers.run(work)


async def _set_position(context: Context, user_id: int, trainee: Trainee) -> None:
    if own := await _own_position(context, user_id):
        after = trainee.given(own[1], own[0].game.id)
    else:
        generated = await context.analysis_workers.run(exercises.generate, Random(context.token()))
        after = trainee.given(generated, None)
    async with context.database.write([user_id]) as connection:
        if await trainees.save(connection, user_id, trainee, after) and own:
            await _use_up(connection, own[0])


async def _own_position(context: Context, user_id: int) -> tuple[Judged, Chart] | None:
    """The costliest shot left of the newest game that has one, judging a game or two if need be."""
    judged = 0
    for _ in range(_MOST_STEPS):
        async with context.database.read_slowly() as connection:
            listed = await history.with_costliest(connection, user_id, _GAMES_LISTED)
            source = next(
                (one for one in listed if accuracy.is_past_hunting(context, one.game)), None
            )
            unjudged = None if source else await history.newest_to_judge_of(connection, user_id)
        if source:
            if position := await _position_in(context, source):
                return source, position
            async with context.database.write() as connection:
                await _use_up(connection, source)
        elif unjudged and judged < _MOST_GAMES_JUDGED:
            judged += 1
            await accuracy.judge(context, unjudged)
        else:
            break
    return None


async def _position_in(context: Context, source: Judged) -> Chart | None:
    """A review takes a smaller sample than an answer does, so its choice is checked."""
    try:
        match = await matches.load(context, source.game.id)
    except (UnreadableGame, NoGame):
        return None
    position = match.game.target_of(source.side).before(source.costliest[0])
    chance = await context.analysis_workers.run(chances, position)
    return position if exercises.is_clear(chance) else None


async def _use_up(connection: Connection, source: Judged) -> None:
    await history.save_costliest(connection, source.game.id, source.side, source.costliest[1:])
