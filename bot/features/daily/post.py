"""What a server's daily post says."""

from bot.features.daily import wording
from bot.features.seasons.crowning import crowning_text, podium_of
from bot.features.seasons.wording import table_button
from bot.screens.names import plain
from bot.screens.screen import MAX_TEXT, Screen, lines
from bot.screens.wording import dotted, small
from renderers import daily_card
from renderers.words import shots_text
from seabattle.community.daily_posts import ROWS_TODAY, Bulletin
from seabattle.language import _, ngettext
from seabattle.model import Page


def post(bulletin: Bulletin, role_id: int | None) -> Screen:
    puzzle = bulletin.puzzle
    # Long names and two crownings can overfill a message. The days' standings then give way.
    for most_rows in range(ROWS_TODAY, 0, -1):
        if len(text := _text(bulletin, role_id, most_rows)) < MAX_TEXT:
            break
    # Discord crops two pictures to fit them side by side, so a podium takes the card's place.
    podiums = list(filter(None, map(podium_of, bulletin.crownings)))
    return Screen(
        text,
        [
            [
                wording.play_today(puzzle.day),
                *(table_button(one.season) for one in bulletin.crownings),
            ]
        ],
        podiums or [daily_card(puzzle.number, puzzle.day, puzzle.par)],
        ping_roles=[role_id] if role_id else [],
    )


def _text(bulletin: Bulletin, role_id: int | None, most_rows: int) -> str:
    streak = bulletin.server_streak
    return lines(
        f"{f'<@&{role_id}> ' if role_id else ''}{wording.heading(bulletin.puzzle)}",
        _("One fleet for everyone, and one go each. Fewest shots wins."),
        *("\n" + crowning_text(one) for one in bulletin.crownings),
        "\n" + _("**Today**"),
        _standings(bulletin.today, most_rows) or _("Nobody has finished yet. Be the first!"),
        "\n" + _("**Yesterday**") if bulletin.yesterday.rows else None,
        _standings(bulletin.yesterday, most_rows, crown=True),
        "\n" + ngettext("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", streak)
        if streak
        else None,
    )


def _standings(page: Page, most_rows: int, *, crown: bool = False) -> str:
    rows = [
        dotted(
            f"{'👑' if crown and row.place == 1 else f'`{row.place}.`'} {plain(row.name)}",
            shots_text(row.figures["shots"]),
        )
        for row in page.rows[:most_rows]
    ]
    more = page.entrants - len(rows)
    return lines(
        *rows, small(ngettext("and {count} more", "and {count} more", more)) if more else None
    )
