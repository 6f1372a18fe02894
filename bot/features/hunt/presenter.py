"""An open hunt's private screens: a member's go, and the panel on which its fleet is hidden."""

from bot.features.game import keypad
from bot.features.game.one_go import OneGoPresenter
from bot.features.game.presenter import Presenter
from bot.features.hunt import post
from bot.features.setup.panel import own_fleet
from bot.interactions.request import Answered, Request
from bot.screens.controls import Control
from bot.screens.screen import Screen, lines
from bot.screens.wording import dotted, duration, relative, small
from renderers import Side, describe_fleet
from renderers.words import shots_text
from seabattle.community import hunt_posts
from seabattle.community.hunt_posts import Placing
from seabattle.language import _
from seabattle.model import Ending, Listing, MatchView
from seabattle.sessions.session import Session


class HuntPresenter(OneGoPresenter):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return post.title()

    def title(self) -> str:
        return post.title()

    def details(self) -> list[str]:
        """Its channel tells one hunt from another in a list."""
        place = self.view.place
        return [f"<#{place.channel_id}>"] if place.guild_id else []

    def sides(self, viewer: int | None = None) -> tuple[Side, Side]:
        fleet = Side(_("HIDDEN FLEET"), _("The hidden fleet"))
        return fleet, fleet

    def out_of_time(self) -> str:
        return _("Time ran out on this hunt. Its post shows the fleet once it has closed.")

    def board(self) -> Screen:
        if not self.view.is_over:
            return self.hunting(self.heading())
        more = keypad.more(self.view)
        return Screen(lines(self.heading(), self.verdict()), [more] if more else [])

    async def private_board(self, request: Request, session: Session) -> Screen:
        if self.view.winner is None:
            return await super().private_board(request, session)
        placing = await hunt_posts.placing_of(request.context, self.view)
        return await request.context.turn_workers.run(self._result, placing)

    def _result(self, placing: Placing | None) -> Screen:
        view = self.view
        score = _("🏆 **All sunk in {score}**", score=shots_text(view.shots_fired))
        text = lines(
            self.heading(),
            dotted(score, duration(view.seconds)),
            self._standing(placing) if placing else None,
        )
        return Screen(text, [[*self.review_buttons(), *keypad.more(view)]], self.result_files())

    def _standing(self, placing: Placing) -> str:
        if placing.is_final:
            return _("Place **{place}** of {all}.", place=placing.place, all=placing.finished)
        return _(
            "Place **{place}** of {all} so far. The hunt closes {when}.",
            place=placing.place,
            all=placing.finished,
            when=relative(self.view.timer.deadline),
        )


class HidingPresenter(Presenter):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return post.title()

    def title(self) -> str:
        return dotted(_("**Hide your fleet**"), post.title())

    def setup_heading(self) -> str:
        when = _("**Start battle** posts the hunt in this channel, and starts its time.")
        return lines(self.heading(), small(when))

    def read_out(self, sides: tuple[Side, Side], first: int) -> str:
        return describe_fleet(own_fleet(self.view))

    def verdict(self) -> str:
        return _hidden() if self.view.ending is Ending.HIDDEN else super().verdict()

    def called_off(self) -> Screen:
        is_hidden = self.view.ending is Ending.HIDDEN
        return hidden_panel(self.view) if is_hidden else super().called_off()

    async def before_click(self, request: Request, session: Session, control: Control) -> None:
        """A panel that was out of reach when its hunt was posted still has its buttons."""
        if self.view.ending is Ending.HIDDEN:
            await request.reply.panel(hidden_panel(self.view))
            raise Answered


def hidden_panel(view: MatchView) -> Screen:
    """What the setup panel becomes once its hunt is posted."""
    return Screen(lines(_hidden(), small(describe_fleet(own_fleet(view)))))


def _hidden() -> str:
    return _("Your fleet is hidden, and the hunt is posted.")
