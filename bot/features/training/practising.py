"""`/seabattle train` and its buttons. A stale tap only brings its message up to date."""

from collections.abc import Sequence

from seabattle.coaching import training
from seabattle.coaching.training import Lesson
from seabattle.community import preferences
from seabattle.engine import Square, parse_square
from seabattle.language import marked
from seabattle.sessions import current

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Answered, Request
from ...screens.controls import Control
from ...screens.screen import Row
from ...words.typed import asks_for_status, read_square
from .screens import LessonScreens


@command("train", marked("Practise finding the best shot, starting with your own mistakes"))
async def train_command(request: Request) -> None:
    await _show(request, await training.begin(request.context, request.member.id))


@action("train-next")
async def next_position(request: Request, control: Control) -> None:
    request.require_owner(control)
    request.ignore_double_tap()
    await _show(request, await training.advance(request.context, control.subject, control.version))


@action("train-column")
async def choose_column(request: Request, control: Control) -> None:
    lesson = await _awaiting_answer(request, control)
    column = parse_square(f"{control.detail}1", lesson.position.rules.size).column
    await _show_keys(request, lesson, _screens(request, lesson).squares(column))


@action("train-back")
async def back_to_columns(request: Request, control: Control) -> None:
    lesson = await _awaiting_answer(request, control)
    await _show_keys(request, lesson, _screens(request, lesson).columns())


@action("train-square")
async def choose_square(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    lesson = await _awaiting_answer(request, control)
    await _answer(request, lesson, parse_square(control.detail, lesson.position.rules.size))


@action("train-type", can_defer=False)
async def open_form(request: Request, control: Control) -> None:
    await request.reply.form(_screens(request, await _awaiting_answer(request, control)).form())


@action("train-typed")
async def answer_as_typed(request: Request, control: Control) -> None:
    lesson = await _awaiting_answer(request, control)
    if asks_for_status(request.typed):
        await request.reply.private(_screens(request, lesson).read_out())
    else:
        await answer_position(request, lesson, request.typed)


async def answer_position(request: Request, lesson: Lesson, text: str) -> None:
    await _answer(request, lesson, read_square(text, lesson.position.rules))


async def _answer(request: Request, lesson: Lesson, square: Square) -> None:
    seen = lesson.trainee.number
    await _show(request, await training.answer(request.context, request.member.id, seen, square))


async def _awaiting_answer(request: Request, control: Control) -> Lesson:
    request.require_owner(control)
    lesson = await training.current(request.context, request.member.id)
    if lesson.trainee.number != control.version or not lesson.trainee.owes_answer:
        await _show(request, lesson)
        raise Answered
    return lesson


async def _show_keys(request: Request, lesson: Lesson, rows: Sequence[Row]) -> None:
    if request.reply.is_on_private_message:
        await request.reply.update_buttons(rows)
    else:
        await _show(request, lesson)


async def _show(request: Request, lesson: Lesson) -> None:
    context = request.context
    text_mode = (await preferences.of(context, request.member.id)).text_mode
    screen = await context.analysis_workers.run(_screens(request, lesson).screen, text_mode)
    await current.note(context, request.member.id, request.place, current.TRAINING)
    await request.reply.panel(screen)


def _screens(request: Request, lesson: Lesson) -> LessonScreens:
    return LessonScreens(request.member.id, lesson)
