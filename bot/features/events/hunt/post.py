"""An open hunt's post. All of it is public, and it pings nobody."""

from renderers import describe_fleet
from renderers.boards.hunt import hunt_picture
from renderers.words import shots_text
from seabattle.features.events.event import Placing
from seabattle.features.events.hunt import HUNT, hunt_posts, hunts
from seabattle.features.events.hunt.hunt_posts import HuntPost
from seabattle.language import _
from seabattle.model import Place
from seabattle.posts.posts import KeptPost
from seabattle.times.days import ONE_DAY

from ....interactions.request import Request
from ....screens.controls import Control
from ....screens.names import escape_name
from ....screens.offers import button_for
from ....screens.screen import Screen
from ....screens.wording import relative, small
from ....words.events.hunt import (
    hidden_by_text,
    join_offer,
    new_hunt_offer,
    still_hunting_text,
    winners_text,
)
from ....words.terms import and_more, dotted, hunt_title, lines, rules_text
from ..common import EventPoster


class HuntPoster(EventPoster, kind=HUNT):
    """Keeps a hunt's post. It is sent as a command's answer, so it needs no channel permission."""

    @classmethod
    async def of(cls, request: Request, hunt_id: int) -> "HuntPoster":
        return cls(request.app, (await hunts.load(request.context, hunt_id)).post_key)

    async def draw_event(self) -> Screen:
        content = await hunt_posts.content(self.context, self.key.subject)
        return await self.context.turn_workers.run(post, content)

    def marker(self) -> Control:
        return button_for(join_offer(self.key.subject)).control

    async def destination(self, post: KeptPost) -> Place | None:
        """Post again only to show the result in an archived thread, within a day of closing."""
        if not post.message_id:
            return None
        closed_at = (await hunts.load(self.context, self.key.subject)).closed_at
        return post.place if closed_at and self.context.now() - closed_at < ONE_DAY else None


def post(content: HuntPost) -> Screen:
    hunt, best = content.hunt, content.best
    files = [hunt_picture(hunt.rules, content.fleet, best[0].score if best else None)]
    if hunt.closed_at:
        closed = _("closed {when}", when=relative(hunt.closed_at))
        text = lines(
            dotted(hunt_title(), rules_text(hunt.rules), closed),
            winners_text(content, escape_name),
            _standings(content),
            hidden_by_text(content, escape_name),
            small(describe_fleet(content.fleet)),
        )
        return Screen(text, [[button_for(new_hunt_offer(hunt.id))]], files)
    closes = _("closes {when}", when=relative(hunt.ends_at))
    text = lines(
        dotted(hunt_title(), rules_text(hunt.rules), closes),
        hidden_by_text(content, escape_name),
        _("One fleet for everyone, and one go each. Fewest shots wins."),
        _standings(content) or _("Nobody has finished yet. Be the first!"),
        small(still_hunting_text(content)),
        None if hunt.place.has_bot else small(_how_to_refresh()),
    )
    return Screen(text, [[button_for(join_offer(hunt.id))]], files)


def _how_to_refresh() -> str:
    return _("Here, **Join the hunt** also updates this post, and shows the result once it is due.")


def _standings(content: HuntPost) -> str:
    def row(score: Placing) -> str:
        mark = "👑" if not content.hunt.is_open and score.place == 1 else f"`{score.place}.`"
        return dotted(f"{mark} {escape_name(score.member.name)}", shots_text(score.score))

    more = content.tally.finished - len(content.best)
    return lines(*map(row, content.best), small(and_more(more)))
