"""A training position, and its answer."""

from discord import ButtonStyle

from renderers import Side, battle_picture, describe_chart, heat_picture
from renderers.words import percent
from seabattle.coaching.training import Lesson, Solution
from seabattle.engine import MAX_SQUARE_TEXT, Chart, Square, View
from seabattle.engine.views import Move
from seabattle.language import _, pgettext

from ...screens.controls import Control
from ...screens.screen import Button, Form, Row, Screen
from ...screens.wording import small
from ...words.coaching import answer_text, runs_text
from ...words.terms import dotted, lines
from ..game.keypad import Keys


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
            title=_("Training"),
            control=self._control("train-typed"),
            label=_("Square"),
            help=_("A1 to {last}. Or type status to have the position read out.", last=last),
            max_length=MAX_SQUARE_TEXT,
        )

    def read_out(self) -> str:
        return describe_chart(self._chart, _("The fleet"))

    def _question(self, text_mode: bool) -> Screen:
        is_own = self._trainee.game_id is not None
        text = lines(
            self._heading(),
            _("You had a better shot here, in one of your own games.") if is_own else None,
            _("🎯 **Which square is likeliest to hold a ship?**"),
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
        onwards = Button(_("Next"), self._control("train-next"), ButtonStyle.success)
        files = (
            [] if text_mode else [heat_picture(self._chart, chances, best, square, _("TRAINING"))]
        )
        return Screen(text, [[onwards]], files)

    def _heading(self) -> str:
        rules = self._chart.rules
        touching = _("ships may touch") if rules.touching else _("ships may not touch")
        return dotted(f"**{_('Training')}**", rules.rule_set.label, touching)

    def _keys(self) -> Keys:
        actions = ("train-column", "train-square", "train-back")
        return Keys(self._chart, *map(self._control, actions))

    def _control(self, action: str) -> Control:
        return Control(action, self._user_id, self._trainee.number)


def _runners_up(solution: Solution) -> str | None:
    """What the heat map would show, for a member who cannot see it."""
    chances = solution.chances
    rest = [at for at in chances if chances[at] > 0 and at not in solution.right]
    likeliest = sorted(rest, key=lambda at: -chances[at])[:3]
    told = ", ".join(f"{at.translated()} ({percent(chances[at])})" for at in likeliest)
    return _("Other likely squares: {squares}.", squares=told) if told else None


def _hunt(chart: Chart) -> View:
    """The position as a game in which nobody fires back."""
    moves = tuple(Move(0, shot) for shot in chart.shots)
    return View(chart.rules, (Chart(chart.rules), chart), moves, turn=0, is_hunt=True)
