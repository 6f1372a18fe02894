"""What a go at a hunt, and hiding its fleet, say and offer."""

from renderers import Side, describe_fleet
from seabattle.features.events.hunt import HIDING, HUNT, hunt_posts
from seabattle.features.events.hunt.hunt_posts import HuntPost
from seabattle.language import _, ngettext
from seabattle.model import Ending
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from ..game import GameWords, OneAttemptWords
from ..offers import Offer, Shortcut, Tone, page_offer
from ..terms import (
    Escape,
    dotted,
    hunt_title,
)


class HuntWords(OneAttemptWords, mode=HUNT):
    progress: hunt_posts.Progress | None = None

    def title(self) -> str:
        return hunt_title()

    def out_of_time(self) -> str:
        return _("Time ran out on this hunt.")

    async def load_result(self, context: Context, session: Session) -> None:
        self.progress = progress = await hunt_posts.progress_of(context, self.view)
        if progress and progress.place is not None:
            self.standing = [
                _("Place **{place}** of {all}.", place=progress.place, all=progress.finished)
            ]

    def ending_offers(self) -> list[Offer]:
        if self.progress is None:
            return self.review_offers()
        hunt = self.progress.hunt
        standings = page_offer(_("Standings"), str(hunt.subject))
        return [new_hunt_offer(hunt.id), standings, *self.review_offers()]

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


def hidden_by_text(content: HuntPost, escape: Escape) -> str | None:
    if content.hider:
        return _("**{name}** hid these ships.", name=escape(content.hider))
    return _("A player hid these ships.") if content.is_hand_placed else None


def winners_text(content: HuntPost, escape: Escape) -> str:
    if not content.best:
        return _("This hunt has no winner.")
    first, winners = content.best[0], content.tally.winners
    if winners == 1:
        return _("🏆 **{winner} wins!**", winner=escape(first.member.name))
    return ngettext(
        "🏆 **{count} hunter shares the win!**", "🏆 **{count} hunters share the win!**", winners
    )


def still_hunting_text(content: HuntPost) -> str | None:
    if not (count := content.tally.joined - content.tally.finished):
        return None
    return ngettext("{count} hunter is still at sea.", "{count} hunters are still at sea.", count)


def join_offer(hunt_id: int) -> Offer:
    return Offer("join-hunt", _("Join the hunt"), {"event": hunt_id}, Tone.MAIN)


def new_hunt_offer(hunt_id: int) -> Offer:
    """The offer of another hunt, with this one's rules and length."""
    return Offer("new-hunt", Shortcut.HUNT.label, {"event": hunt_id}, Tone.MAIN)
