"""The one way into a game: it takes the lock, checks who is acting, and refuses a stale action.

    async with enter(context, game_id, member, place) as session:
        await session.fire(square, seen=shots_on_the_screen)
        show(session.public_view)

A front end gets views, and never the match.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from seabattle.engine import Fleet, Ship, Square
from seabattle.language import phrase
from seabattle.model import Ending, MatchView, Member, Phase, Place, PlayerAction
from seabattle.model.match import Match
from seabattle.model.refusals import NotNow, Outdated, OutdatedDraft, WrongPlace
from seabattle.modes import find_mode
from seabattle.sessions import (
    analysis,
    battles,
    boards,
    challenges,
    current,
    matches,
    reviewers,
    setup,
)
from seabattle.sessions.analysis import Hint, Report
from seabattle.sessions.context import Context
from seabattle.sessions.holding import HeldGame, lock_of
from seabattle.sessions.reviewers import Access


class Draft(NamedTuple):
    """What a setup panel was drawn for."""

    side: int
    edits: int


class Session(HeldGame):
    """One member's hold on a game.

    An action's `seen` is the number of shots on the screen that it was chosen from. If more have
    been fired since, it raises `Outdated` and changes nothing. None suits a typed command.
    """

    def __init__(self, context: Context, match: Match, member: Member) -> None:
        super().__init__(context, match)
        self.member = member

    @property
    def side(self) -> int:
        """Raises for anyone who is not in the game, and so does all that depends on it."""
        return matches.side_of(self._match, self.member.id)

    @property
    def view(self) -> MatchView:
        return self.view_of(self.side)

    def require(self, action: PlayerAction) -> None:
        battles.require_action(self._match, action)

    def require_unfinished(self) -> None:
        matches.require_unfinished(self._match)

    def require_current(self, seen: int | None) -> None:
        if seen is not None and seen != self._match.shots_fired:
            raise Outdated

    def require_turn(self, seen: int | None) -> None:
        self.require_current(seen)
        battles.require_turn(self._context, self._match, self.side)

    async def fire(self, at: Square, seen: int | None) -> None:
        await self.fire_salvo([at], seen)

    async def fire_salvo(self, squares: Sequence[Square], seen: int | None) -> None:
        self.require_current(seen)
        self._become(await battles.fire_salvo(self._context, self._match, self.side, squares))

    async def pick(self, squares: Sequence[Square], seen: int | None) -> None:
        self.require_current(seen)
        self._become(await battles.pick(self._context, self._match, self.side, squares))

    async def resign(self, seen: int) -> None:
        """Later shots outdate it only if they make it a loss, or make it someone else's loss."""
        self.require_unfinished()
        if seen == 0 or find_mode(self._match.mode).shares_device:
            self.require_current(seen)
        self._become(await battles.resign(self._context, self._match, self.side))

    def require_draft(self, seen: Draft) -> None:
        if seen.side != self.side:
            raise Outdated
        setup.require_placing(self._match, self.side)
        if seen.edits != self._match.seats[self.side].draft:
            raise OutdatedDraft

    async def shuffle(self, seen: Draft) -> None:
        self.require_draft(seen)
        self._become(await setup.shuffle(self._context, self._match, self.side))

    async def place_ship(self, index: int, ship: Ship, seen: Draft) -> None:
        self.require_draft(seen)
        self._become(await setup.place(self._context, self._match, self.side, index, ship))

    async def place_fleet(self, fleet: Fleet, seen: Draft) -> None:
        self.require_draft(seen)
        self._become(await setup.redraft(self._context, self._match, self.side, fleet))

    async def confirm_fleet(self, seen: Draft) -> None:
        self.require(PlayerAction.FIRE)  # A fleet that is hidden for a hunt starts no battle.
        self.require_draft(seen)
        self._become(await setup.confirm(self._context, self._match, self.side))

    async def accept(self) -> None:
        self.require(PlayerAction.ANSWER_CHALLENGE)
        self._become(await challenges.accept(self._context, self._match, self.member))
        await current.note(self._context, self.member.id, self._match.place, self.id)

    async def call_off(self, ending: Ending) -> None:
        self.require(PlayerAction.ANSWER_CHALLENGE)
        self._become(await challenges.call_off(self._context, self._match, self.member.id, ending))

    async def ask_rematch(self) -> int | None:
        """Returns the new game's id once both players have asked."""
        self.require(PlayerAction.OFFER_REMATCH)
        self.require_finished()
        match, new = await challenges.ask_rematch(self._context, self._match, self.side)
        self._become(match)
        return new.id if new else None

    def require_finished(self) -> None:
        if not self._match.is_over:
            raise NotNow(phrase("This game is still going. Finish it first."))


@asynccontextmanager
async def enter(
    context: Context, match_id: int, member: Member, place: Place, *, to_answer: bool = False
) -> AsyncIterator[Session]:
    """A game, once earlier actions on it are done. It becomes the member's current game here.

    Anyone may enter `to_answer` a challenge. Otherwise only its players may.
    """
    async with lock_of(context, match_id):
        match = await _admit(context, match_id, member, place, to_answer=to_answer)
        if match.place == place and match.place.kind is not place.kind:
            match = await boards.set_place(context, match, place)
        is_invited = match.phase is Phase.OFFERED and member.id != match.players[0]
        if member.id in match.players and not (match.is_over or is_invited):
            await current.note(context, member.id, place, match_id)
        yield Session(context, match, member)


async def peek(context: Context, match_id: int, member: Member, place: Place) -> Session:
    """For a look that cannot wait for the lock, such as opening a form or suggesting squares."""
    return Session(context, await _admit(context, match_id, member, place), member)


async def take_hint(
    context: Context, match_id: int, member: Member, place: Place
) -> tuple[MatchView, Hint]:
    """It is worked out without the lock, and counted before it is handed over."""
    asked = await _admit(context, match_id, member, place)
    found = await analysis.work_out_hint(context, asked)
    async with lock_of(context, match_id):
        match = await matches.load(context, match_id)
        Session(context, match, member).require_turn(asked.shots_fired)
        return Session(context, await analysis.count_hint(context, match), member).view, found


async def review(
    context: Context,
    match_id: int,
    member: Member,
    side: int | None = None,
    place: Place | None = None,
) -> tuple[Access, Report]:
    """It takes a while and changes nothing of the game, so it takes no lock.

    `side` chooses between the players, where the member may review either.
    """
    match = await matches.load(context, match_id)
    access = await reviewers.admit(context, match, member.id, place, side)
    return access, await analysis.review(context, match, access.view.own_side)


async def bring(context: Context, match_id: int, member: Member, to: Place) -> None:
    """Carry on one of `current.movable_to` in another channel."""
    async with lock_of(context, match_id):
        if match_id not in [one.id for one in await current.movable_to(context, member.id, to)]:
            raise Outdated
        await battles.move(context, await matches.load(context, match_id), to)
        await current.note(context, member.id, to, match_id)


async def _admit(
    context: Context, match_id: int, member: Member, place: Place, *, to_answer: bool = False
) -> Match:
    match = await matches.load(context, match_id)
    if not to_answer:
        matches.side_of(match, member.id)
    # A private board can be opened anywhere, since no channel would miss it.
    if match.place != place and not (match.is_over or find_mode(match.mode).is_private(match)):
        raise WrongPlace(match.place)
    return match
