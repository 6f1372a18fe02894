"""The daily challenge: a member's private board and result, and the public post."""

from datetime import date

from discord import ButtonStyle

from bot.controls import Action, Control
from bot.screens import keypad
from bot.screens.position import latest_shots, read_out
from bot.screens.screen import Button, Screen, lines
from bot.screens.wording import day_text, duration, name_of, plain, sides_of, stamp
from renderers import battle_picture, daily_card, plural, result_picture, share_line
from seabattle.sessions.daily import Result
from seabattle.sessions.daily_posts import Bulletin
from seabattle.sessions.model import Match, Page
from seabattle.sessions.puzzles import GRACE, Puzzle


def play_today(day: date) -> Button:
    """It always opens today's. The date in its id only tells one day's post from another's."""
    return Button("Play today", Control(Action.TODAY, detail=str(day)), ButtonStyle.success)


def hunt(match: Match, puzzle: Puzzle) -> Screen:
    view, sides = match.public_view(), sides_of(match)
    text_mode = match.seats[0].preferences.text_mode
    text = lines(
        _heading(puzzle),
        latest_shots(match, view)
        or "Sink all five ships in as few shots as you can. They never touch.",
        read_out(view, sides, 1) if text_mode else None,
        f"-# {plural(match.turn, 'shot')} so far. Your go closes {stamp(match.timer.deadline)}.",
    )
    files = [] if text_mode else [battle_picture(view, sides, 1)]
    *keys, controls = keypad.columns(match)
    if match.timer.since >= match.timer.deadline - GRACE:  # A new day has begun.
        controls = [*controls, play_today(puzzle.day)]
    return Screen(text, [*keys, controls], files)


def expired(puzzle: Puzzle) -> Screen:
    text = lines(_heading(puzzle), "Time ran out on this fleet. There is a new one every day.")
    return Screen(text, [[play_today(puzzle.day)]])


def result(match: Match, summary: Result) -> Screen:
    """Private: the picture shows where the ships were."""
    place = (
        f"Place **{summary.place}** of {summary.entrants} in this server" if summary.place else ""
    )
    text = lines(
        _heading(summary.puzzle),
        f"🏆 **All sunk in {_against_par(match, summary.puzzle)}** · {duration(match.seconds)}",
        place,
        f"🔥 Streak: {plural(summary.streak, 'day')} · best {summary.best_streak}",
    )
    buttons = result_buttons(match)
    if summary.puzzle.day < summary.today:
        buttons.append(play_today(summary.today))
    if match.seats[0].preferences.text_mode:
        return Screen(text, [buttons])
    return Screen(text, [buttons], [result_picture(match.game.final_view(), sides_of(match), 0)])


def result_buttons(match: Match, *, shared: bool = False) -> list[Button]:
    return [
        keypad.button(match, "Share", Action.SHARE, style=ButtonStyle.primary, disabled=shared),
        keypad.button(match, "Review", Action.REVIEW),
    ]


def share(match: Match, puzzle: Puzzle) -> Screen:
    text = lines(
        f"**{name_of(match, 0)}** · Sea Battle #{puzzle.number} · {_against_par(match, puzzle)}",
        share_line(match.game.target_of(0)),
    )
    return Screen(text)


def post(bulletin: Bulletin, role_id: int | None) -> Screen:
    puzzle = bulletin.puzzle
    text = lines(
        f"{f'<@&{role_id}> ' if role_id else ''}{_heading(puzzle)}",
        "One fleet for everyone, and one go each. Fewest shots wins.",
        "\n**Today**",
        _standings(bulletin.today) or "Nobody has finished yet. Be the first!",
        "\n**Yesterday**" if bulletin.yesterday.rows else None,
        _standings(bulletin.yesterday, crown=True),
        f"\n🔥 Server streak: {plural(bulletin.server_streak, 'day')}"
        if bulletin.server_streak
        else None,
    )
    return Screen(
        text,
        [[play_today(puzzle.day)]],
        [daily_card(puzzle.number, puzzle.day, puzzle.par)],
        ping_roles=[role_id] if role_id else [],
    )


def _heading(puzzle: Puzzle) -> str:
    return f"**Sea Battle daily #{puzzle.number}** · {day_text(puzzle.day)} · par {puzzle.par}"


def _against_par(match: Match, puzzle: Puzzle) -> str:
    over = match.turn - puzzle.par
    verdict = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level par"
    return f"{plural(match.turn, 'shot')}, {verdict}"


def _standings(page: Page, *, crown: bool = False) -> str:
    rows = [
        f"{'👑' if crown and row.place == 1 else f'`{row.place}.`'} {plain(row.name)}"
        f" · {plural(row.figures['shots'], 'shot')}"
        for row in page.rows
    ]
    more = page.entrants - len(rows)
    return lines(*rows, f"-# and {more} more" if more else None)
