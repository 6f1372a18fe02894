"""An open hunt's post. All of it is public, and it pings nobody."""

from discord import ButtonStyle

from renderers import describe_fleet
from renderers.boards.hunt import hunt_picture
from renderers.words import shots_text
from seabattle.community import server_choices
from seabattle.community.hunts import hunt_posts, hunting
from seabattle.community.hunts.hunt_posts import Bulletin
from seabattle.language import _, ngettext
from seabattle.locales import in_language
from seabattle.model import Place
from seabattle.model.hunts import HuntScore
from seabattle.model.posts import KeptPost
from seabattle.times.days import ONE_DAY

from ....interactions.request import Request
from ....screens.controls import Control
from ....screens.names import escape_name
from ....screens.screen import Button, Screen
from ....screens.wording import relative, small
from ....words.terms import dotted, hunt_title, lines, rules_text
from ...posts import Poster


class HuntPoster(Poster):
    """Keeps a hunt's post. It is sent as a command's answer, so it needs no channel permission."""

    @classmethod
    async def of(cls, request: Request, hunt_id: int) -> "HuntPoster":
        return cls(request.app, (await hunting.load(request.context, hunt_id)).post_key)

    async def draw(self) -> Screen:
        context = self.context
        bulletin = await hunt_posts.bulletin(context, self.key.subject)
        code: str | None = bulletin.hunt.language
        if server_id := bulletin.hunt.place.server_id:
            code = await server_choices.language_of(context, server_id)
        with in_language(code):
            return await context.turn_workers.run(post, bulletin)

    def marker(self) -> Control:
        return join_control(self.key.subject)

    async def destination(self, post: KeptPost) -> Place | None:
        """Post again only to show the result in an archived thread, within a day of closing."""
        if not post.message_id:
            return None
        closed_at = (await hunting.load(self.context, self.key.subject)).closed_at
        return post.place if closed_at and self.context.now() - closed_at < ONE_DAY else None


def join_control(hunt_id: int) -> Control:
    return Control("join-hunt", hunt_id)


def new_hunt(hunt_id: int) -> Button:
    return Button(_("New hunt"), Control("new-hunt", hunt_id), ButtonStyle.success)


def post(bulletin: Bulletin) -> Screen:
    hunt, best = bulletin.hunt, bulletin.best
    files = [hunt_picture(hunt.rules, bulletin.fleet, best[0].shots if best else None)]
    if hunt.closed_at:
        closed = _("closed {when}", when=relative(hunt.closed_at))
        text = lines(
            dotted(hunt_title(), rules_text(hunt.rules), closed),
            _winners(bulletin),
            _standings(bulletin),
            _hidden_by(bulletin),
            small(describe_fleet(bulletin.fleet)),
        )
        return Screen(text, [[new_hunt(hunt.id)]], files)
    closes = _("closes {when}", when=relative(hunt.timer.deadline))
    text = lines(
        dotted(hunt_title(), rules_text(hunt.rules), closes),
        _hidden_by(bulletin),
        _("One fleet for everyone, and one go each. Fewest shots wins."),
        _standings(bulletin) or _("Nobody has finished yet. Be the first!"),
        small(_still_hunting(bulletin.tally.joined - bulletin.tally.finished)),
        None if hunt.place.has_bot else small(_how_to_refresh()),
    )
    join = Button(_("Join the hunt"), join_control(hunt.id), ButtonStyle.success)
    return Screen(text, [[join]], files)


def _how_to_refresh() -> str:
    return _("Here, **Join the hunt** also updates this post, and shows the result once it is due.")


def _hidden_by(bulletin: Bulletin) -> str | None:
    if bulletin.hider:
        return _("**{name}** hid these ships.", name=escape_name(bulletin.hider))
    return _("A player hid these ships.") if bulletin.hunt.is_hand_placed else None


def _winners(bulletin: Bulletin) -> str:
    if not bulletin.best:
        return _("This hunt has no winner.")
    first, winners = bulletin.best[0], bulletin.tally.winners
    if winners == 1:
        return _("🏆 **{winner} wins!**", winner=escape_name(first.name))
    return ngettext(
        "🏆 **{count} hunter shares the win!**", "🏆 **{count} hunters share the win!**", winners
    )


def _standings(bulletin: Bulletin) -> str:
    def row(score: HuntScore) -> str:
        mark = "👑" if bulletin.hunt.is_closed and score.place == 1 else f"`{score.place}.`"
        return dotted(f"{mark} {escape_name(score.name)}", shots_text(score.shots))

    more = bulletin.tally.finished - len(bulletin.best)
    rest = ngettext("and {count} more", "and {count} more", more) if more > 0 else None
    return lines(*map(row, bulletin.best), small(rest))


def _still_hunting(count: int) -> str | None:
    if not count:
        return None
    return ngettext("{count} hunter is still at sea.", "{count} hunters are still at sea.", count)
