"""A server's daily post."""

import logging
from datetime import date, datetime

from renderers import daily_card
from renderers.words import shots_text
from seabattle.community import daily_posts, server_choices
from seabattle.community.daily_posts import ROWS_TODAY, Bulletin
from seabattle.language import _, marked, ngettext
from seabattle.locales import in_language
from seabattle.model import Page, Place
from seabattle.model.posts import KeptPost

from ...delivery.failures import Code, Undelivered
from ...screens.controls import Control
from ...screens.names import plain
from ...screens.screen import MAX_TEXT, Screen
from ...screens.wording import small
from ...words.terms import dotted, lines
from ..posts import Poster
from ..seasons.crowning import crowning_text, podium_of
from ..seasons.wording import table_button
from . import wording

log = logging.getLogger(__name__)

# Only these pause the post. Each ends the sentence "It is paused, because …".
_REASONS: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: marked("its channel has been deleted"),
    Code.UNKNOWN_SERVER: marked("I was removed from this server"),
    Code.NO_ACCESS: marked("I lack View Channel in its channel"),
    Code.NO_PERMISSION: marked(
        "I lack Send Messages there (or, in a thread, Send Messages in Threads)"
    ),
    Code.THREAD_LOCKED: marked("its thread is locked"),
    Code.IS_A_FORUM: marked("its channel takes no messages"),
    Code.TAKES_NO_MESSAGES: marked("its channel takes no messages"),
}


class DailyPoster(Poster):
    @property
    def day(self) -> date:
        return date.fromordinal(self.key.subject)

    async def draw(self) -> Screen:
        context, guild_id = self.context, self.key.guild_id
        async with context.queues.posts.turn():
            bulletin = await daily_posts.bulletin(context, guild_id, self.day)
        role_id = (await daily_posts.settings(context, guild_id)).role_id
        if self.app.channels.is_role_deleted(guild_id, role_id):
            role_id = None
        with in_language(await server_choices.language_of(context, guild_id)):
            return await context.analysis_workers.run(post, bulletin, role_id)

    def marker(self) -> Control:
        return wording.play_today(self.day).control

    async def destination(self, post: KeptPost) -> Place | None:
        return await daily_posts.destination(self.context, post)

    async def times_to_search(self, post: KeptPost) -> list[datetime]:
        tried = await super().times_to_search(post)
        server = await daily_posts.settings(self.context, self.key.guild_id)
        return tried + daily_posts.times_to_search(self.context, server, self.day)

    async def find(self, post: KeptPost) -> KeptPost:
        """Also search for the season's earlier posts, which a restore or crash may have hidden."""
        if post.message_id is None:
            for earlier in await daily_posts.passed_over(self.context, post):
                await Poster.find(DailyPoster(self.app, earlier.key), earlier)
        return await super().find(post)

    async def refused(self, post: KeptPost, failure: Undelivered) -> None:
        """Pause the schedule if the channel refused to take the post, and not just an edit."""
        reason = _REASONS.get(failure.code)
        if post.message_id is not None:
            await super().refused(post, failure)
        elif reason:
            log.warning("server %d: the daily post is paused because %s", self.key.guild_id, reason)
            await daily_posts.pause(
                self.context, self.key.guild_id, self.day, post.place.channel_id, reason
            )
        else:
            await self.retry_later(post, failure)


def post(bulletin: Bulletin, role_id: int | None) -> Screen:
    puzzle = bulletin.puzzle
    # Long names and two crownings can overfill a message. The standings then get fewer rows.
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
