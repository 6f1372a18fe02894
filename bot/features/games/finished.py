"""The second tab of `/seabattle games`: finished games, each with a way to its review."""

from discord.utils import format_dt

from bot.features.presenters import present
from bot.screens.controls import Action, Control
from bot.screens.screen import Button, Screen, in_rows, lines
from bot.screens.wording import dotted, small
from renderers.words import shots_text
from seabattle.language import _
from seabattle.sessions.overview import FinishedGame, History


def history_screen(owner: int, history: History, *, has_open_games: bool) -> Screen:
    page, pages = history.page, history.pages
    text = lines(
        _("### Your finished games"),
        *(_entry(place, game) for place, game in history.games.items()),
        small(_("Page {page} of {pages}.", page=page + 1, pages=pages)) if pages > 1 else None,
        None if has_open_games else _("You have no open games. `/seabattle new` starts one."),
    )
    reviews = [_review(place, game) for place, game in history.games.items() if game]
    onwards = _page_turners(owner, page, pages - 1)
    if has_open_games:
        onwards.append(Button(_("Open games"), Control(Action.GAMES, owner)))
    return Screen(text, [*in_rows(reviews), *in_rows(onwards)])


def _entry(place: int, game: FinishedGame | None) -> str:
    if game is None:
        return f"`{place}.` " + _("I can't read this stored game.")
    view, accuracy = game.view, game.accuracy
    facts = dotted(
        format_dt(view.ended_at, "f") if view.ended_at else None,
        shots_text(view.shots_by(view.own_side)),
        None if accuracy is None else _("accuracy {accuracy}%", accuracy=round(accuracy)),
    )
    return lines(f"`{place}.` {dotted(_result(game), present(view).heading())}", small(facts))


def _result(game: FinishedGame) -> str:
    if game.is_won is None:
        return present(game.view).verdict()
    return _("🏆 **Won**") if game.is_won else _("**Lost**")


def _review(place: int, game: FinishedGame) -> Button:
    view = game.view
    return Button(
        # Translators: a button that opens the review of the game with this number in a list.
        _("Review {number}", number=place),
        Control(Action.REVIEW, view.id, view.shots_fired),
        disabled=not view.shots_by(view.own_side),
    )


def _page_turners(owner: int, page: int, last: int) -> list[Button]:
    def turn(label: str, to: int, name: str) -> Button:
        """The name keeps two buttons for the same page from having the same id."""
        return Button(label, Control(Action.FINISHED, owner, to, name), disabled=to == page)

    steps = [
        turn(_("Previous"), max(page - 1, 0), "back"),
        turn(_("Next"), min(page + 1, last), "on"),
    ]
    if last > 1:
        return [turn(_("Newest"), 0, "first"), *steps, turn(_("Oldest"), last, "last")]
    return steps if last else []
