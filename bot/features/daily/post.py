"""What a server's daily post says."""

from bot.features.daily import wording
from bot.features.seasons.crowning import crowning_text, podium_of
from bot.features.seasons.wording import table_button
from bot.screens.names import plain
from bot.screens.screen import Screen, lines
from bot.screens.wording import dotted, small
from renderers import daily_card
from renderers.words import shots_text
from seabattle.community.daily_posts import Bulletin
from seabattle.language import _, ngettext
from seabattle.model import Page


def post(bulletin: Bulletin, role_id: int | None) -> Screen:
    puzzle, streak = bulletin.puzzle, bulletin.server_streak
    text = lines(
        f"{f'<@&{role_id}> ' if role_id else ''}{wording.heading(puzzle)}",
        _("One fleet for everyone, and one go each. Fewest shots wins."),
        *("\n" + crowning_text(one) for one in bulletin.crownings),
        "\n" + _("**Today**"),
        _standings(bulletin.today) or _("Nobody has finished yet. Be the first!"),
        "\n" + _("**Yesterday**") if bulletin.yesterday.rows else None,
        _standings(bulletin.yesterday, crown=True),
        "\n" + ngettext("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", streak)
        if streak
        else None,
    )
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


def _standings(page: Page, *, crown: bool = False) -> str:
    rows = [
        dotted(
            f"{'👑' if crown and row.place == 1 else f'`{row.place}.`'} {plain(row.name)}",
            shots_text(row.figures["shots"]),
        )
        for row in page.rows
    ]
    more = page.entrants - len(rows)
    return lines(
        *rows, small(ngettext("and {count} more", "and {count} more", more)) if more else None
    )
