"""A page of a server's leaderboard."""

from datetime import datetime

from bot.screens.controls import Action, Control
from bot.screens.names import plain
from bot.screens.screen import Button, Menu, Row, Screen, lines
from bot.screens.wording import dotted, duration, rating_text, small
from renderers.words import days_text, shots_text
from seabattle.community.leaderboards import Leaderboard
from seabattle.engine import Level
from seabattle.language import _, ngettext, number, phrase
from seabattle.model import Duelist, Member, Page, Standing
from seabattle.model.records import rating_of

_BY_RATING = phrase("Rated duels. ? marks a provisional rating.")
_BY_RECORD = phrase("Hardest level beaten without hints, then fewest shots.")
_BY_DAYS = phrase("Most days finished, then fewest shots.")
_TITLES = {
    Leaderboard.CLASSIC_RATINGS: (phrase("Ratings · Classic"), _BY_RATING),
    Leaderboard.GRID_RATINGS: (phrase("Ratings · Grid"), _BY_RATING),
    Leaderboard.CLASSIC_RECORDS: (phrase("Against the computer · Classic"), _BY_RECORD),
    Leaderboard.GRID_RECORDS: (phrase("Against the computer · Grid"), _BY_RECORD),
    Leaderboard.TODAY: (phrase("Daily · today"), phrase("Fewest shots.")),
    Leaderboard.WEEK: (phrase("Daily · this week"), _BY_DAYS),
    Leaderboard.MONTH: (phrase("Daily · this month"), _BY_DAYS),
    Leaderboard.STREAKS: (phrase("Daily · streaks"), phrase("Days in a row, still unbroken.")),
}


def title_of(board: Leaderboard) -> str:
    return _TITLES[board][0].translated()


def leaderboard_screen(board: Leaderboard, page: Page, caller: Member, now: datetime) -> Screen:
    title, order = (text.translated() for text in _TITLES[board])
    name = plain(caller.name)
    if page.own is None:
        own = _("📍 {name}: not on this board", name=name)
    else:
        own = _(
            "📍 {name}: place {place} of {all}", name=name, place=page.own.place, all=page.entrants
        )
        own = dotted(own, None if page.own in page.rows else _figures(board, page.own, now))
    paging = _("Page {page} of {pages}.", page=page.number + 1, pages=page.pages)
    text = lines(
        f"### 🏆 {title}",
        *(
            dotted(f"`{row.place}.` **{plain(row.name)}**", _figures(board, row, now))
            for row in page.rows
        ),
        None if page.rows else _("Nobody is here yet."),
        f"\n{own}",
        small(f"{order} {paging}"),
    )
    titles = {key.value: texts[0].translated() for key, texts in _TITLES.items()}
    menu = Menu(_("Leaderboard"), Control(Action.LEADERBOARD, caller.id), titles, board)
    rows: list[Row] = [[menu]]
    if page.pages > 1:
        back, on = max(page.number - 1, 0), page.number + 1
        previous = Button(_("Previous"), Control(Action.PAGE, caller.id, back, board))
        following = Button(_("Next"), Control(Action.PAGE, caller.id, on, board))
        rows.append(
            [
                previous._replace(disabled=page.number == 0),
                following._replace(disabled=on == page.pages),
            ]
        )
    return Screen(text, rows)


def _figures(board: Leaderboard, row: Standing, now: datetime) -> str:
    of = row.figures
    match board:
        case Leaderboard.CLASSIC_RATINGS | Leaderboard.GRID_RATINGS:
            current = rating_of(Duelist(*(of[name] for name in Duelist._fields)), now)
            return dotted(
                rating_text(current.rating, current.is_provisional),
                _("won {won} of {played}", won=of["won"], played=of["played"]),
            )
        case Leaderboard.CLASSIC_RECORDS | Leaderboard.GRID_RECORDS:
            return dotted(
                ngettext(
                    "{level} in {count} shot",
                    "{level} in {count} shots",
                    of["fewest_shots"],
                    level=Level(of["level"]).label,
                ),
                ngettext("{count} win", "{count} wins", of["won"]),
                _("fastest {time}", time=duration(of["best_seconds"])),
            )
        case Leaderboard.TODAY:
            return dotted(shots_text(of["shots"]), duration(of["seconds"]))
        case Leaderboard.WEEK | Leaderboard.MONTH:
            mean = number(of["shots"] / of["days"], 1)
            return dotted(days_text(of["days"]), _("average {shots} shots", shots=mean))
        case Leaderboard.STREAKS:
            return dotted(days_text(of["streak"]), _("best {days}", days=of["best_streak"]))
