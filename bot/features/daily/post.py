"""A server's daily post."""

import logging
from datetime import date, datetime

from renderers import daily_card
from renderers.words import shots_text
from seabattle.features.daily import DAILY, daily_posts
from seabattle.features.daily.daily_posts import POSTS_AT_ONCE, DailyPost
from seabattle.language import _, marked, ngettext
from seabattle.locales import in_language
from seabattle.members.rankings import Page, Standing
from seabattle.model import Place
from seabattle.posts.posts import KeptPost

from ...delivery.failures import Code, Undelivered
from ...screens.controls import Control
from ...screens.names import escape_name
from ...screens.offers import button_for
from ...screens.screen import Button, Screen, in_rows
from ...screens.wording import small
from ...words.daily import daily_heading, today_offer
from ...words.standings import crowned_table_offer
from ...words.terms import and_more, dotted, duration, lines
from ..posts import Poster
from ..standings.seasons import crowning_text, first_names, podium_of

log = logging.getLogger(__name__)

_ROWS = 5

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


class DailyPoster(Poster, kind=DAILY):
    @property
    def day(self) -> date:
        return date.fromordinal(self.key.subject)

    async def draw(self) -> Screen:
        context, guild_id = self.context, self.key.guild_id
        async with POSTS_AT_ONCE.of(context):
            content = await daily_posts.content(context, guild_id, self.day)
        role_id = (await daily_posts.settings(context, guild_id)).role_id
        if self.app.channels.is_role_deleted(guild_id, role_id):
            role_id = None
        with in_language(await self.server_language()):
            return await context.analysis_workers.run(post, content, role_id)

    def marker(self) -> Control:
        return button_for(today_offer(self.day)).control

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
            await daily_posts.pause(self.context, self.key.guild_id, post.place.channel_id, reason)
        else:
            await self.retry_later(post, failure)


def post(content: DailyPost, role_id: int | None) -> Screen:
    """The daily post. It is short, so that a phone shows Play today without scrolling."""
    puzzle, streak = content.puzzle, content.server_streak
    text = lines(
        daily_heading(puzzle, with_date=False),
        *map(crowning_text, content.crownings),
        _standings(content.today, 1 if content.crownings else _ROWS)
        or (
            _("A puzzle: sink it without a miss. The counts show once you start the clock.")
            if puzzle.is_sonar
            else _("One fleet for everyone, and one go each. Fewest shots wins.")
        ),
        small(
            dotted(
                None if content.crownings else _yesterday(content.yesterday),
                ngettext("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", streak)
                if streak
                else None,
            )
        ),
    )
    table = Button(_("Today's table"), Control("page", detail=f"today.{puzzle.day}"))
    crowned = [button_for(crowned_table_offer(one.season)) for one in content.crownings]
    # Discord crops two pictures to fit them side by side, so a podium takes the card's place.
    podiums = list(filter(None, map(podium_of, content.crownings)))
    return Screen(
        text,
        [[button_for(today_offer(puzzle.day)), table], *in_rows(crowned)],
        podiums or [daily_card(puzzle.number, puzzle.day, puzzle.par, puzzle.rule_set)],
    ).pinging_role(role_id)


def _yesterday(page: Page) -> str | None:
    if not (winners := [row for row in page.rows if row.place == 1]):
        return None
    return _("👑 Yesterday: {names}, {shots}", names=first_names(winners), shots=_score(winners[0]))


def _standings(page: Page, most_rows: int) -> str:
    rows = [
        dotted(f"`{row.place}.` {escape_name(row.name)}", _score(row))
        for row in page.rows[:most_rows]
    ]
    if more := page.entrants - len(rows):
        rows[-1] = dotted(rows[-1], and_more(more))
    return lines(*rows)


def _score(row: Standing) -> str:
    """A day's shots, and the time too where that ranks equal shots."""
    shots, seconds = shots_text(row.figures["shots"]), row.figures["tie_break"]
    return f"{shots}, {duration(seconds)}" if seconds else shots
