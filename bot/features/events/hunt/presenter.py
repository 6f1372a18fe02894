"""How a member's go at an open hunt is shown. All of it is private."""

from seabattle.features.events.hunt import HUNT
from seabattle.features.events.hunt.hunt_posts import Progress
from seabattle.language import _
from seabattle.model import Listing

from ....screens.offers import buttons_for
from ....screens.screen import Button, Link, Screen
from ....screens.wording import link_to, relative
from ....words.events.hunt import HuntWords
from ....words.terms import hunt_title, lines
from ...play import keypad
from ...play.one_attempt import OneAttemptPresenter


class HuntPresenter(OneAttemptPresenter, HuntWords, mode=HUNT):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return hunt_title()

    def details(self) -> list[str]:
        """The hunt's channel, which tells one hunt from another in a list."""
        place = self.view.place
        return [f"<#{place.channel_id}>"] if place.guild_id else []

    def board(self) -> Screen:
        return self._ending() if self.view.is_over else self.attempt_screen(self.heading())

    def _ending(self) -> Screen:
        view, progress = self.view, self.progress
        buttons: list[Button | Link] = [*buttons_for(self.offers())]
        if progress and (hunt := progress.hunt).message_id:
            buttons.append(Link(_("Standings"), link_to(hunt.place, hunt.message_id)))
        buttons += keypad.more(view)
        rows = [buttons] if buttons else []
        if view.winner is None:
            return Screen(lines(self.heading(), self.verdict()), rows)
        text = self.sunk_text(_standing(progress) if progress and progress.place else None)
        return Screen(text, rows, self.result_files())


def _standing(progress: Progress) -> str:
    hunt, place, finished = progress
    if not hunt.is_open:
        return _("Place **{place}** of {all}.", place=place, all=finished)
    return _(
        "Place **{place}** of {all} so far. The hunt closes {when}.",
        place=place,
        all=finished,
        when=relative(hunt.ends_at),
    )
