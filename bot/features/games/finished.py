"""The second tab of `/seabattle games`: finished games, each with a way to its review."""

from discord.utils import format_dt

from renderers.words import shots_text
from seabattle.language import _
from seabattle.sessions.overview import FinishedGame, History

from ...screens.controls import Control
from ...screens.paging import page_text, page_turners
from ...screens.screen import Button, Screen, in_rows
from ...screens.wording import small
from ...words.terms import dotted, lines
from ..game.presenter import present


def history_screen(owner: int, history: History, *, has_open_games: bool) -> Screen:
    page, pages = history.page, history.pages
    text = lines(
        _("### Your finished games"),
        *(_entry(place, game) for place, game in history.games.items()),
        small(page_text(page, pages)),
        None if has_open_games else _("You have no open games. `/seabattle play` starts one."),
    )
    reviews = [_review(place, game) for place, game in history.games.items() if game]
    onwards = page_turners(Control("finished", owner), page, pages)
    if pages > 2:
        newest, oldest = (
            Button(label, Control("finished", owner, to, "end"), disabled=to == page)
            for label, to in ((_("Newest"), 0), (_("Oldest"), pages - 1))
        )
        onwards = [newest, *onwards, oldest]
    if has_open_games:
        onwards.append(Button(_("Open games"), Control("games", owner)))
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
        Control("review", view.id, view.shots_fired),
        disabled=not view.shots_by(view.own_side),
    )
