"""What an arena and its games say and offer."""

from collections.abc import Sequence

from seabattle.features.events.arena import ARENA, arenas
from seabattle.features.events.arena.arenas import Arena
from seabattle.features.events.arena.rules import POINTS, ArenaPlayer
from seabattle.features.events.event import Stage
from seabattle.language import _
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from ..duel import DuelWords
from ..offers import Offer, Shortcut, Tone
from ..terms import (
    Escape,
    dotted,
    lines,
    points_text,
)


class ArenaWords(DuelWords, mode=ARENA):
    _switch: Sequence[Offer] = ()
    """Pause or Join, whichever fits the player's standing. `load_result` fills it in."""

    def details(self) -> list[str]:
        return [_("Arena")]

    def outcome(self) -> str:
        """The verdict, then figures and ratings on one line, to leave room for the standing."""
        verdict, *figures = super().outcome().split("\n")
        return lines(verdict, dotted(*figures) if self.view.seats[0].rating else None)

    def cost_of_resigning(self) -> str:
        return _("It counts as a loss.")

    async def load_result(self, context: Context, session: Session) -> None:
        arena = await arenas.look(context, self.view.event_id or 0)
        self.standing = [arena_standing(arena, session.member.id)]
        self._switch = switch_offers(arena, session.member.id)

    def ending_offers(self) -> list[Offer]:
        standings = standings_offer(self.view.event_id or 0)
        return [*(self.next_game_offers() or self._switch), standings, *self.review_offers()]

    def called_off_offers(self) -> list[Offer]:
        return self.ending_offers()

    def spectator_offers(self) -> list[Offer]:
        return [standings_offer(self.view.event_id or 0), *super().spectator_offers()]


def arena_title() -> str:
    # Translators: an evening of quick duels for points, in which nobody is knocked out.
    return _("**Arena**")


def arena_ending(arena: Arena, escape: Escape) -> str | None:
    if arena.event.stage in (Stage.CALLED_OFF, Stage.STRANDED):
        return _("This arena has been called off.")
    if arena.event.stage is Stage.MISSED:
        return _("This arena is called off: I was offline when it should have begun.")
    if winners := arena.champions:
        names = ", ".join(escape(one.member.name) for one in winners[:5])
        return _("👑 Champion of the arena: **{names}**", names=names)
    return None if arena.event.is_open else _("This arena is over.")


def arena_rules() -> str:
    return _("Quick duels, one after another. A win is 2 points, or 4 after two wins in a row.")


def arena_figures(player: ArenaPlayer, *, is_open: bool) -> str:
    """A player's points, with a flame for a streak and a sign for a pause."""
    signs = "🔥" * (player.next_win > POINTS) + "⏸️" * player.is_paused
    return f"{points_text(player.points)} {signs if is_open else ''}".strip()


def arena_standing(arena: Arena, user_id: int, coming: str | None = None) -> str:
    """How one member stands, and what happens next. `coming` replaces the promise of a game."""
    if (player := arena.player(user_id)) is None:
        return _("You have not joined.")
    places = {one.member.id: place for place, one in arena.standings}
    place = places.get(user_id) if player.played else None
    figures = dotted(
        arena_figures(player, is_open=False) if player.played else None,
        _("Place **{place}** of {all}", place=place, all=len(places)) if place else None,
    )
    if not arena.event.is_open:
        return dotted(figures, _("This arena is over."))
    if player.game_id:
        return figures or arena_rules()
    if player.is_paused:
        return dotted(figures, _("You are paused. **Join** brings you back."))
    return dotted(figures, coming or _("Your next game will appear here."))


def standings_title() -> str:
    return _("Standings")


def call_off_question() -> str:
    return _("**Call off this arena?** Nobody wins it.")


def post_offers(arena: Arena) -> list[Offer]:
    """What an arena's post offers to anyone."""
    arena_id = arena.event.id
    if not arena.event.is_open:
        return [new_arena_offer(arena_id), standings_offer(arena_id)]
    return [join_offer(arena_id), pause_offer(arena_id), standings_offer(arena_id)]


def switch_offers(arena: Arena, user_id: int) -> list[Offer]:
    """While an arena is open: Pause for a member who is being paired, and Join for any other."""
    player = arena.player(user_id)
    switch = pause_offer if player and not player.is_paused else join_offer
    return [switch(arena.event.id)] if arena.event.is_open else []


def join_offer(arena_id: int) -> Offer:
    return Offer("arena-join", _("Join"), {"event": arena_id}, Tone.MAIN)


def pause_offer(arena_id: int) -> Offer:
    return Offer("arena-pause", _("Pause"), {"event": arena_id})


def standings_offer(arena_id: int, under: str = "") -> Offer:
    """The offer of the standings. `under` marks a message that is not the arena's post."""
    return Offer("arena-table", standings_title(), {"event": arena_id, "under": under})


def new_arena_offer(arena_id: int) -> Offer:
    about = {"event": arena_id}
    return Offer("arena-again", Shortcut.ARENA.label, about, Tone.MAIN)
