"""Training: one position at a time, which stays until it has been answered.

Each action's `seen` is the number of the position on the screen that it was chosen from. A stale
one changes nothing, and gets the lesson as it now stands.
"""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from seabattle.ai import chances
from seabattle.ai.review import exercises
from seabattle.ai.review.exercises import reason_for_best
from seabattle.engine import Chart, Square
from seabattle.engine.charts import check_target
from seabattle.features.coaching import accuracy, history, trainees
from seabattle.features.coaching.history import Judged
from seabattle.features.coaching.trainees import NUMBERS, Trainee
from seabattle.language import Phrase, phrase
from seabattle.model import UnreadableGame
from seabattle.model.refusals import NextStep, NoGame
from seabattle.play import matches
from seabattle.play.current_games import TRAINING, note_action
from seabattle.runtime.context import Context
from seabattle.runtime.queues import JobQueue

# These limit the work of finding one position.
_MOST_GAMES_READ = 20
_MOST_GAMES_JUDGED = 2

POSITION_QUEUE = JobQueue(most=25, most_each=1)

ANSWER_QUEUE = JobQueue(most=100, most_each=3)


class Solution(NamedTuple):
    chances: dict[Square, float]
    right: list[Square]
    """The squares that count as right, best first."""
    reason: Phrase


class Lesson(NamedTuple):
    trainee: Trainee
    position: Chart
    solution: Solution | None = None
    """The solution, or None until the position has been answered."""


class _OwnPosition(NamedTuple):
    position: Chart
    source: Judged
    """The game that it is from, listing only the positions left after this one."""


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
        async with POSITION_QUEUE.slot(context, user_id):
            await _set_position(context, user_id, trainee)
    return await current(context, user_id)


async def answer(context: Context, user_id: int, seen: int, square: Square) -> Lesson:
    lesson = await current(context, user_id)
    await note_action(context, user_id, TRAINING)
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

    async with ANSWER_QUEUE.slot(context, user_id):
        return await context.analysis_workers.run(work)


async def _set_position(context: Context, user_id: int, trainee: Trainee) -> None:
    if own := await _own_position(context, user_id):
        after = trainee.given(own.position, own.source.game_id)
    else:
        generated = await context.analysis_workers.run(exercises.generate, Random(context.token()))
        after = trainee.given(generated, None)
    async with context.database.write([user_id]) as connection:
        if await trainees.save(connection, user_id, trainee, after) and own:
            await history.save_costliest(connection, own.source)


async def _own_position(context: Context, user_id: int) -> _OwnPosition | None:
    """A position from the member's own games. If none is left, a game or two more are reviewed."""
    found = await _from_judged_games(context, user_id)
    for _ in range(_MOST_GAMES_JUDGED):
        if found or (match_id := await accuracy.next_to_judge_of(context, user_id)) is None:
            break
        await accuracy.judge(context, match_id)
        found = await _from_judged_games(context, user_id)
    return found


async def _from_judged_games(context: Context, user_id: int) -> _OwnPosition | None:
    """The position before the worst unused shot, in the newest reviewed game that has one."""
    async with context.database.read_slowly() as connection:
        sources = await history.with_costliest(connection, user_id, _MOST_GAMES_READ)
    for source in sources:
        with suppress(UnreadableGame, NoGame):
            match = await matches.load(context, source.game_id)
            if await accuracy.is_still_hunted(context, match):
                continue
            chart = match.game.target_of(source.side)
            if found := await context.analysis_workers.run(_first_clear_position, chart, source):
                return found
        async with context.database.write() as connection:
            await history.save_costliest(connection, source._replace(costliest=()))
    return None


def _first_clear_position(chart: Chart, source: Judged) -> _OwnPosition | None:
    """The first of a game's worst shots whose position has a clear answer.

    The review that chose them took a smaller sample than an answer does, so each is checked again.
    """
    for used, shots in enumerate(source.costliest, 1):
        if exercises.is_clear(chances(position := chart.before(shots))):
            return _OwnPosition(position, source._replace(costliest=source.costliest[used:]))
    return None
