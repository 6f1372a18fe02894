"""What hints, reviews, Nemesis's lessons and training say and offer."""

from collections.abc import Sequence
from typing import NamedTuple

from renderers.words import describe_chart, describe_shot, percent
from seabattle.ai.review import Review
from seabattle.ai.review.lessons import Habit, Lesson
from seabattle.ai.review.scoring import ROUNDING, ShotReview
from seabattle.ai.sonar.explaining import explain
from seabattle.engine import Chart, Outcome, Rules, Square
from seabattle.features.coaching.hints import Hint
from seabattle.features.coaching.reviews import Access, Report
from seabattle.features.coaching.trainees import Trainee
from seabattle.features.coaching.training import Solution
from seabattle.language import _, ngettext, number, phrase

from .game import words_for
from .offers import Offer, Shortcut, Tone
from .terms import bold, dotted, lines, touching_text

_SENTENCES = {
    Habit.NONE: phrase("It has found no clear habit, so it hunts a new fleet much as Expert does."),
    Habit.REPEATS: phrase("You use the same fleets again, so it tries those first."),
    # Translators: to turn a fleet is to rotate the whole board.
    Habit.TURNS: phrase("You mirror or turn your earlier fleets, so it tries them every way."),
    Habit.MOVES: phrase("You move only a ship or two, so it looks where the others were."),
    Habit.RIM: phrase("You like to hide along the edge, so it searches there first."),
    Habit.MIDDLE: phrase("You keep away from the edge, so it searches the middle first."),
    Habit.FAVOURITES: phrase("You have favourite squares, so it searches those first."),
}


def lesson_text(lesson: Lesson) -> str:
    """What Nemesis will do in the member's next game."""
    if not lesson.fleets:
        return _(
            "Nothing: these fleets are dealt at random, so it plays as Expert. "
            "It learns your habits in games where you place your own."
        )
    seen = ngettext(
        "After this game, Nemesis remembers {count} fleet of yours.",
        "After this game, Nemesis remembers {count} fleets of yours.",
        lesson.fleets,
    )
    return lines(
        seen,
        _("It will try this game's fleet first.")
        if lesson.tries_latest_first
        else _("It soon recognises a fleet that you have used lately."),
        _SENTENCES[lesson.habit].translated(),
        # Translators: Shuffle is the button that deals a fleet at random.
        _("**Shuffle** deals a fleet that it can't guess."),
    )


def review_title() -> str:
    return _("Review")


def review_label(name: str) -> str:
    # Translators: a button that opens the review of this player's shots.
    return _("Review {name}", name=name)


def review_offers(access: Access) -> list[Offer]:
    """What a review leads to: the other player's, if the viewer may see it, and training."""
    words, offers = words_for(access.view), [Shortcut.TRAIN.offer()]
    if (side := access.other_side) is not None:
        offers.insert(0, words.offer("review-other", review_label(words.name(side)), side=side))
    return offers


class Highlight(NamedTuple):
    """One of the things that a review opens with."""

    heading: str
    text: str
    shot: ShotReview | None


def highlights(review: Review) -> list[Highlight]:
    """A game's best moment, and the one piece of advice that would have saved the most."""
    lesson = Highlight(_("One lesson"), review.advice[0], review.example)
    best = review.best_moment
    return (
        [Highlight(_("Best moment"), _best_moment_text(best), best), lesson] if best else [lesson]
    )


def _best_moment_text(shot: ShotReview) -> str:
    chance = percent(shot.chance)
    if shot.deduction:
        why = explain(shot.deduction)
    elif shot.shot.outcome is Outcome.MISS:
        why = shot_text(shot)
    elif shot.cost:
        why = _("A lucky find: it had a chance of only {chance}.", chance=chance)
    elif shot.chance > 1 - ROUNDING:
        why = _("A ship had to be there, and it was.")
    else:
        why = _("Hardly a square was likelier, at {chance}, and it paid off.", chance=chance)
    return f"{shot_title(shot)}. {why}"


def shot_label(shot: ShotReview) -> str:
    return _("Shot {number}", number=shot.index + 1)


def shot_title(shot: ShotReview) -> str:
    return dotted(shot_label(shot), describe_shot(shot.shot))


def shot_text(shot: ShotReview) -> str:
    """A shot's chance of hitting, and a better square if it cost anything."""
    if shot.cost or shot.deduction:
        return better_shot_text(shot)
    chance = percent(shot.chance)
    return _("{square} had a chance of {chance}.", square=shot.shot.square, chance=chance)


def better_shot_text(shot: ShotReview) -> str:
    if shot.deduction:
        told = _("**{square}** was certainly a ship.", square=shot.deduction.square)
        return f"{told} {explain(shot.deduction)}"
    return _(
        "{square} had a chance of {chance}. Better was **{best}**, at {best_chance}.",
        square=shot.shot.square,
        chance=percent(shot.chance),
        best=shot.best,
        best_chance=percent(shot.best_chance),
    )


def review_text(name: str, report: Report, expert_shots: float) -> str:
    """A review's accuracy and luck, and how many shots it took."""
    reviewed = report.review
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
    expert = _("Expert needs about **{shots}** for this fleet.", shots=round(expert_shots))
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
        )
        if not report.chart.rules.shows_counts
        else None,
        f"{fired} {expert}",
    )


def advice_text(review: Review) -> str:
    return lines(*(f"- {advice}" for advice in review.advice))


def training_title() -> str:
    return _("Training")


def training_subtitle(rules: Rules) -> str:
    return dotted(rules.rule_set.label, touching_text(rules))


def training_question() -> str:
    return _("🎯 **Which square is likeliest to hold a ship?**")


def position_text(chart: Chart) -> str:
    """A training position read out in words."""
    return describe_chart(chart, _("The fleet"))


def answer_offers(user_id: int, trainee: Trainee) -> list[Offer]:
    """What follows the answer to a training position."""
    return [Offer("train-next", _("Next"), {"member": user_id, "seen": trainee.number}, Tone.MAIN)]


def answer_text(square: Square, solution: Solution) -> str:
    best, chances = solution.right[0], solution.chances
    own = {"square": square, "chance": percent(chances[square])}
    if square == best:
        return _("✅ **Right.** {square} is the best square, at {chance}.", **own)
    values = own | {"best": best, "best_chance": percent(chances[best])}
    if square in solution.right:
        return _(
            "✅ **Right.** {square}, at {chance}, is as good as {best}, at {best_chance}.", **values
        )
    return _(
        "❌ {square} had a chance of {chance}. Best was **{best}**, at {best_chance}.", **values
    )


def runs_text(trainee: Trainee) -> str:
    # Translators: a run is the number of right answers in a row.
    return _("Run {run} · best run {best}", run=trainee.run, best=trainee.best_run)


def hint_text(hint: Hint, best: Sequence[Square]) -> str:
    if hint.deduction:
        told = _("**{square}** is certainly a ship.", square=hint.deduction.square)
        return f"{told} {explain(hint.deduction)}"
    told = ", ".join(
        f"{bold(square.translated())} ({percent(hint.chances[square])})" for square in best
    )
    if hint.kept:
        return _(
            "Best salvo that keeps your picks, with each square's chance: {squares}.", squares=told
        )
    if hint.salvo:
        return _("Best salvo, with each square's chance: {squares}.", squares=told)
    return _("Likeliest to hold a ship: {squares}.", squares=told)


def hint_cost_text(hints: int) -> str:
    return ngettext(
        "{count} hint this game. A game with hints sets no record.",
        "{count} hints this game. A game with hints sets no record.",
        hints,
    )
