"""What a go at a hunt, and hiding its fleet, say and offer."""

from renderers import Side, describe_fleet
from seabattle.features.events.hunt import HIDING, HUNT, hunt_posts
from seabattle.language import _
from seabattle.model import Ending
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from ..game import GameWords, OneAttemptWords
from ..offers import FrontEnd, Offer, Shortcut, Tone
from ..terms import (
    dotted,
    hunt_title,
)


class HuntWords(OneAttemptWords, mode=HUNT):
    progress: hunt_posts.Progress | None = None

    def title(self) -> str:
        return hunt_title()

    def sides(self, viewer: int | None = None) -> tuple[Side, Side]:
        fleet = Side(_("HIDDEN FLEET"), _("The hidden fleet"))
        return fleet, fleet

    def out_of_time(self) -> str:
        return _("Time ran out on this hunt.")

    async def load_result(self, context: Context, session: Session) -> None:
        self.progress = progress = await hunt_posts.progress_of(context, self.view)
        if progress and progress.place is not None:
            self.standing = [
                _("Place **{place}** of {all}.", place=progress.place, all=progress.finished)
            ]

    def ending_offers(self) -> list[Offer]:
        again = [new_hunt_offer(self.progress.hunt.id)] if self.progress else []
        return [*again, *self.review_offers()]

    def called_off_offers(self) -> list[Offer]:
        return self.ending_offers()


class HidingWords(GameWords, mode=HIDING):
    def title(self) -> str:
        return dotted(_("**Hide your fleet**"), hunt_title())

    def read_out(self, sides: tuple[Side, Side], first: int) -> str:
        return describe_fleet(self.view.board.charts[0].fleet)

    def verdict(self) -> str:
        return self.hidden() if self.view.ending is Ending.HIDDEN else super().verdict()

    def hidden(self) -> str:
        return _("Your fleet is hidden, and the hunt is posted.")


def join_offer(hunt_id: int) -> Offer:
    return Offer("join-hunt", _("Join the hunt"), {"event": hunt_id}, Tone.MAIN, FrontEnd.DISCORD)


def new_hunt_offer(hunt_id: int) -> Offer:
    """The offer of another hunt, with this one's rules and length."""
    return Offer("new-hunt", Shortcut.HUNT.label, {"event": hunt_id}, Tone.MAIN, FrontEnd.DISCORD)
