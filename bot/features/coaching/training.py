"""`/seabattle train`: a position, and its answer. A stale tap only updates its message."""

from collections.abc import Sequence

from renderers import Side, battle_picture, heat_picture
from renderers.words import percent
from seabattle.engine import MAX_SQUARE_TEXT, Chart, Square, View, parse_square
from seabattle.engine.views import Move
from seabattle.features.coaching import training
from seabattle.features.coaching.training import Lesson, Solution
from seabattle.language import _, marked, pgettext
from seabattle.members import preferences
from seabattle.play import current_games

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Answered, Request
from ...screens.controls import Control
from ...screens.offers import buttons_for
from ...screens.screen import Button, Form, Row, Screen
from ...screens.wording import small
from ...words.coaching import (
    answer_offers,
    answer_text,
    position_text,
    runs_text,
    training_question,
    training_subtitle,
    training_title,
)
from ...words.terms import dotted, lines
from ...words.typed import asks_for_status, read_square
from ..play.keypad import Keys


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
    await _show_keys(request, lesson, LessonScreens(request.member.id, lesson).squares(column))


@action("train-back")
async def back_to_columns(request: Request, control: Control) -> None:
    lesson = await _awaiting_answer(request, control)
    await _show_keys(request, lesson, LessonScreens(request.member.id, lesson).columns())


@action("train-square")
async def choose_square(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    lesson = await _awaiting_answer(request, control)
    await _answer(request, lesson, parse_square(control.detail, lesson.position.rules.size))


@action("train-type", can_defer=False)
async def open_form(request: Request, control: Control) -> None:
    await request.reply.form(
        LessonScreens(request.member.id, await _awaiting_answer(request, control)).form()
    )


@action("train-typed")
async def answer_as_typed(request: Request, control: Control) -> None:
    lesson = await _awaiting_answer(request, control)
    if asks_for_status(request.typed):
        await request.reply.private(LessonScreens(request.member.id, lesson).read_out())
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
    screen = await context.analysis_workers.run(
        LessonScreens(request.member.id, lesson).screen, text_mode
    )
    await current_games.note_action(context, request.member.id, current_games.TRAINING)
    await request.reply.panel(screen)


class LessonScreens:
    def __init__(self, user_id: int, lesson: Lesson) -> None:
        self._user_id = user_id
        self._trainee, self._chart, self._solution = lesson

    def screen(self, text_mode: bool) -> Screen:
        if self._solution and self._trainee.answer:
            return self._answer(self._trainee.answer, self._solution, text_mode)
        return self._question(text_mode)

    def columns(self) -> list[Row]:
        typing = Button(pgettext("write on the keyboard", "Type"), self._control("train-type"))
        return [*self._keys().columns(self._chart.leads), [typing]]

    def squares(self, column: int) -> list[Row]:
        return self._keys().squares(column)

    def form(self) -> Form:
        last = self._chart.rules.squares[-1]
        return Form(
            title=training_title(),
            control=self._control("train-typed"),
            label=_("Square"),
            help=_("A1 to {last}. Or type status to have the position read out.", last=last),
            max_length=MAX_SQUARE_TEXT,
        )

    def read_out(self) -> str:
        return position_text(self._chart)

    def _question(self, text_mode: bool) -> Screen:
        is_own = self._trainee.game_id is not None
        text = lines(
            self._heading(),
            _("You had a better shot here, in one of your own games.") if is_own else None,
            training_question(),
            f"\n{self.read_out()}" if text_mode else None,
            small(runs_text(self._trainee)),
        )
        if text_mode:
            return Screen(text, self.columns())
        side = Side(_("TRAINING"), _("The fleet"))
        return Screen(text, self.columns(), [battle_picture(_hunt(self._chart), (side, side), 1)])

    def _answer(self, square: Square, solution: Solution, text_mode: bool) -> Screen:
        chances, (best, *as_good) = solution.chances, solution.right
        others = ", ".join(
            f"{at.translated()} ({percent(chances[at])})" for at in as_good if at != square
        )
        text = lines(
            self._heading(),
            answer_text(square, solution),
            solution.reason.translated(),
            _("Also right: {squares}.", squares=others) if others else None,
            _runners_up(solution) if text_mode else None,
            runs_text(self._trainee),
        )
        files = (
            [] if text_mode else [heat_picture(self._chart, chances, best, square, _("TRAINING"))]
        )
        return Screen(text, [buttons_for(answer_offers(self._user_id, self._trainee))], files)

    def _heading(self) -> str:
        return dotted(f"**{training_title()}**", training_subtitle(self._chart.rules))

    def _keys(self) -> Keys:
        actions = ("train-column", "train-square", "train-back")
        return Keys(self._chart, *map(self._control, actions))

    def _control(self, action: str) -> Control:
        return Control(action, self._user_id, self._trainee.number)


def _runners_up(solution: Solution) -> str | None:
    """List the next likeliest squares, in place of the heat map in text mode."""
    chances = solution.chances
    rest = [at for at in chances if chances[at] > 0 and at not in solution.right]
    likeliest = sorted(rest, key=lambda at: -chances[at])[:3]
    told = ", ".join(f"{at.translated()} ({percent(chances[at])})" for at in likeliest)
    return _("Other likely squares: {squares}.", squares=told) if told else None


def _hunt(chart: Chart) -> View:
    """Return a position as a game in which nobody fires back, so that it can be drawn."""
    moves = tuple(Move(0, shot) for shot in chart.shots)
    return View(chart.rules, (Chart(chart.rules), chart), moves, turn=0, is_hunt=True)
