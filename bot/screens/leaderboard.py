"""A page of a server's leaderboard."""

from datetime import datetime

from bot.controls import Action, Control
from bot.screens.screen import Button, Menu, Row, Screen, lines
from bot.screens.wording import duration, plain, rating_text
from renderers import plural
from seabattle.sessions.leaderboards import Leaderboard
from seabattle.sessions.model import Duelist, Page, Standing
from seabattle.sessions.results import rating_of

_BY_RATING = "Rated duels. ? marks a provisional rating."
_BY_RECORD = "Hardest level beaten without hints, then fewest shots."
_BY_DAYS = "Most days finished, then fewest shots."
_TITLES = {
    Leaderboard.CLASSIC_RATINGS: ("Ratings · Classic", _BY_RATING),
    Leaderboard.GRID_RATINGS: ("Ratings · Grid", _BY_RATING),
    Leaderboard.CLASSIC_RECORDS: ("Against the computer · Classic", _BY_RECORD),
    Leaderboard.GRID_RECORDS: ("Against the computer · Grid", _BY_RECORD),
    Leaderboard.TODAY: ("Daily · today", "Fewest shots."),
    Leaderboard.WEEK: ("Daily · this week", _BY_DAYS),
    Leaderboard.MONTH: ("Daily · this month", _BY_DAYS),
    Leaderboard.STREAKS: ("Daily · streaks", "Days in a row, still unbroken."),
}


def leaderboard(
    board: Leaderboard, page: Page, caller: int, caller_name: str, now: datetime
) -> Screen:
    title, order = _TITLES[board]
    own = f"place {page.own.place} of {page.entrants}" if page.own else "not on this board"
    if page.own and page.own not in page.rows:
        own += f" · {_figures(board, page.own, now)}"
    text = lines(
        f"### 🏆 {title}",
        *(
            f"`{row.place}.` **{plain(row.name)}** · {_figures(board, row, now)}"
            for row in page.rows
        ),
        None if page.rows else "Nobody is here yet.",
        f"\n📍 {plain(caller_name)}: {own}",
        f"-# {order} Page {page.number + 1} of {page.pages}.",
    )
    titles = {key.value: title for key, (title, _) in _TITLES.items()}
    rows: list[Row] = [[Menu("Leaderboard", Control(Action.LEADERBOARD, caller), titles, board)]]
    if page.pages > 1:
        back, on = max(page.number - 1, 0), page.number + 1
        previous = Button("Previous", Control(Action.PAGE, caller, back, board))
        following = Button("Next", Control(Action.PAGE, caller, on, board))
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
            rating = rating_text(current.rating, current.is_provisional)
            return f"{rating} · won {of['won']} of {of['played']}"
        case Leaderboard.CLASSIC_RECORDS | Leaderboard.GRID_RECORDS:
            best = f"{of['level'].title()} in {of['fewest_shots']} shots"
            return f"{best} · {plural(of['won'], 'win')} · fastest {duration(of['best_seconds'])}"
        case Leaderboard.TODAY:
            return f"{of['shots']} shots · {duration(of['seconds'])}"
        case Leaderboard.WEEK | Leaderboard.MONTH:
            return f"{plural(of['days'], 'day')} · average {of['shots'] / of['days']:.1f} shots"
        case Leaderboard.STREAKS:
            return f"{plural(of['streak'], 'day')} · best {of['best_streak']}"
