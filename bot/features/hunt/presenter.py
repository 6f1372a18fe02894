"""An open hunt's private screens: a member's go, and the panel on which its fleet is hidden."""

from renderers import describe_fleet
from renderers.words import shots_text
from seabattle.community.hunts import hunt_posts
from seabattle.community.hunts.hunt_posts import Progress
from seabattle.language import _
from seabattle.model import Ending, Listing, MatchView, Mode
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session

from ...interactions.request import Answered, Request
from ...screens.controls import Control
from ...screens.screen import Button, Link, Screen
from ...screens.wording import link_to, relative, small
from ...words.narrators import HidingNarrator, HuntNarrator
from ...words.terms import dotted, duration, hunt_title, lines
from ..game import keypad
from ..game.one_attempt import OneAttemptPresenter
from ..game.presenter import Presenter
from ..game.setup_panel import own_fleet
from . import post


class HuntPresenter(OneAttemptPresenter, HuntNarrator, mode=Mode.HUNT):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return hunt_title()

    def details(self) -> list[str]:
        """The hunt's channel, which tells one hunt from another in a list."""
        place = self.view.place
        return [f"<#{place.channel_id}>"] if place.guild_id else []

    def board(self) -> Screen:
        return (
            self._ending(None, None) if self.view.is_over else self.attempt_screen(self.heading())
        )

    async def private_board(self, context: Context, session: Session) -> Screen:
        if not self.view.is_over:
            return await super().private_board(context, session)
        progress = await hunt_posts.progress_of(context, self.view)
        post_link = None
        if progress and progress.hunt.message_id:
            post_link = link_to(progress.hunt.place, progress.hunt.message_id)
        return await context.turn_workers.run(self._ending, progress, post_link)

    def _ending(self, progress: Progress | None, post_link: str | None) -> Screen:
        view = self.view
        buttons: list[Button | Link] = [
            *([post.new_hunt(progress.hunt.id)] if progress else []),
            *self.review_buttons(),
            *([Link(_("Standings"), post_link)] if post_link else []),
            *keypad.more(view),
        ]
        rows = [buttons] if buttons else []
        if view.winner is None:
            return Screen(lines(self.heading(), self.verdict()), rows)
        score = _("🏆 **All sunk in {score}**", score=shots_text(view.shots_fired))
        text = lines(
            small(self.heading()),
            dotted(score, duration(view.seconds)),
            _standing(progress) if progress and progress.place else None,
        )
        return Screen(text, rows, self.result_files())


def _standing(progress: Progress) -> str:
    hunt, place, finished = progress
    if hunt.is_closed:
        return _("Place **{place}** of {all}.", place=place, all=finished)
    return _(
        "Place **{place}** of {all} so far. The hunt closes {when}.",
        place=place,
        all=finished,
        when=relative(hunt.timer.deadline),
    )


class HidingPresenter(Presenter, HidingNarrator, mode=Mode.HIDING):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return hunt_title()

    def setup_heading(self) -> str:
        when = _("**Start battle** posts the hunt in this channel, and starts its time.")
        return lines(self.heading(), small(when))

    def called_off(self) -> Screen:
        is_hidden = self.view.ending is Ending.HIDDEN
        return hidden_panel(self.view) if is_hidden else super().called_off()

    async def before_click(self, request: Request, session: Session, control: Control) -> None:
        """Close a setup panel that still has its buttons although its hunt has been posted."""
        if self.view.ending is Ending.HIDDEN:
            await request.reply.panel(hidden_panel(self.view))
            raise Answered


def hidden_panel(view: MatchView) -> Screen:
    """What the setup panel becomes once its hunt is posted."""
    return Screen(lines(HidingNarrator(view).hidden(), small(describe_fleet(own_fleet(view)))))
