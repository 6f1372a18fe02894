"""The one way into a game: it takes the lock, checks who is acting, and refuses a stale action.

    async with enter(context, game_id, member, place) as session:
        await session.fire(square, seen=shots_on_the_screen)
        show(session.public_view)

A front end gets views, and never the match.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from seabattle.engine import Fleet, Ship, Square
from seabattle.language import phrase
from seabattle.model import MatchView, Member, NewGame, Phase, Place, PlayerAction
from seabattle.model.match import Match
from seabattle.model.refusals import NotNow, Outdated, OutdatedDraft, WrongPlace
from seabattle.play import (
    battles,
    current,
    current_games,
    deadlines,
    holding,
    lobby,
    matches,
    remarks,
    setup,
)
from seabattle.play.holding import HeldGame
from seabattle.play.mode import CREW, find_mode
from seabattle.runtime.context import Context, lock_of

_TRIES = 10


class Draft(NamedTuple):
    """Which fleet a setup panel showed: its side, and how many edits it had had."""

    side: int
    edits: int


class Session(HeldGame):
    """A held game, and the actions that one member can take in it.

    An action's `seen` is the number of shots on the screen that it was chosen from. If more have
    been fired since, it raises `Outdated` and changes nothing. None skips that check, as for a
    typed command. So does a crew's game, in which others fire all the time. Where players fire
    ahead, the opponent's shots make no difference either, so only a repeated shot is outdated.
    """

    def __init__(
        self, context: Context, match: Match, member: Member, place: Place | None = None
    ) -> None:
        super().__init__(context, match)
        self.member = member
        self.place = place or match.place_of(int(member.id == match.seats[1].user_id))
        """Where the member is acting, or if they named no channel, where the game is."""

    @property
    def side(self) -> int:
        """The member's side. This raises `NotYours` for anyone who is not in the game."""
        return CREW if self._has_crew else matches.side_of(self._match, self.member.id)

    @property
    def view(self) -> MatchView:
        """The member's own view. No front end can ask for the other side's."""
        return self._view_of(self.side)

    def require(self, action: PlayerAction) -> None:
        battles.require_action(self._match, action)

    def require_unfinished(self) -> None:
        matches.require_unfinished(self._match)

    def require_current(self, seen: int | None) -> None:
        if seen not in (None, self._shots_known) and not self._has_crew:
            raise Outdated

    def require_turn(self, seen: int | None, squares: Sequence[Square] = ()) -> None:
        self._require_fresh(seen, squares)
        battles.require_turn(self._context, self._match, self.side)

    async def fire(self, at: Square, seen: int | None) -> None:
        await self.fire_salvo([at], seen)

    async def fire_salvo(self, squares: Sequence[Square], seen: int | None) -> None:
        self._require_fresh(seen, squares)
        for _ in range(_TRIES if self._has_crew or self._fires_ahead else 0):
            with suppress(Outdated):  # Someone else fired at that moment, by another process.
                await self._fire(squares)
                return
            self._set_match(await matches.load(self._context, self.id))
        await self._fire(squares)

    async def pick(self, squares: Sequence[Square], seen: int | None) -> None:
        self.require_current(seen)
        self._set_match(await battles.pick(self._context, self._match, self.side, squares))

    async def resign(self, seen: int) -> None:
        """Resign the game.

        Raises `Outdated` if the first shot has been fired since `seen`, or on a shared device, if
        any shot has.
        """
        self.require_unfinished()
        if seen == 0 or self.shares_device:
            self.require_current(seen)
        self._set_match(await battles.resign(self._context, self._match, self.side))

    async def say(self, name: str) -> None:
        """Send the opponent one of `remarks.PHRASES`."""
        self._set_match(await remarks.say(self._context, self._match, self.side, name))

    async def give_back_wait(self) -> None:
        """Put off the member's deadline by the time that their action has waited on the bot."""
        self._set_match(await deadlines.give_back_wait(self._context, self._match, self.member.id))

    async def choose_audience(self, *, is_public: bool) -> None:
        """Show a private game in the member's channel, or keep private one not shown yet."""
        self.require(PlayerAction.CHOOSE_AUDIENCE)
        self.require_unfinished()
        if is_public == self._match.private and not self.view.has_public_board:
            self._set_match(
                await lobby.set_audience(
                    self._context, self._match, self.member, self.place, is_public
                )
            )

    async def cover(self) -> None:
        """Hide the ships on a shared device, as when it may have been put down."""
        await self._set_covered(self.shares_device)

    async def lift_cover(self, side: int) -> None:
        """Show a shared device's ships to the player of this side, if it is their turn."""
        if side == self.side:
            await self._set_covered(False)

    async def _set_covered(self, covered: bool) -> None:
        if covered != self._match.covered and not self._match.is_over:
            after = replace(self._match, covered=covered)
            self._set_match(await matches.commit(self._context, self._match, after, visible=False))

    def require_draft(self, seen: Draft) -> None:
        if seen.side != self.side:
            raise Outdated
        setup.require_placing(self._match, self.side)
        if seen.edits != self._match.seats[self.side].draft:
            raise OutdatedDraft

    async def shuffle(self, seen: Draft) -> None:
        self.require_draft(seen)
        self._set_match(await setup.shuffle(self._context, self._match, self.side))

    async def place_ship(self, index: int, ship: Ship, seen: Draft) -> None:
        self.require_draft(seen)
        self._set_match(await setup.place(self._context, self._match, self.side, index, ship))

    async def place_fleet(self, fleet: Fleet, seen: Draft) -> None:
        self.require_draft(seen)
        self._set_match(await setup.redraft(self._context, self._match, self.side, fleet))

    async def confirm_fleet(self, seen: Draft) -> None:
        self.require(PlayerAction.FIRE)  # A fleet that is hidden for a hunt starts no battle.
        self.require_draft(seen)
        self._set_match(await setup.confirm(self._context, self._match, self.side))

    def same_again(self) -> NewGame:
        """What to start for a rematch, in a kind of game that one member can start alone."""
        self.require_finished()
        self.require(PlayerAction.START_ALONE)
        return NewGame(self.view.mode, self.view.rules, self.view.level, self.view.is_private)

    def require_finished(self) -> None:
        if not self._match.is_over:
            raise NotNow(phrase("This game is still going. Finish it first."))

    async def _fire(self, squares: Sequence[Square]) -> None:
        self._set_match(
            await battles.fire_salvo(self._context, self._match, self.side, squares, self.member)
        )

    def _require_fresh(self, seen: int | None, squares: Sequence[Square]) -> None:
        """Like `require_current`, for a shot at these squares, or for aiming one."""
        if self._fires_ahead and self.view.board.target_of(self.side).tried.isdisjoint(squares):
            return
        self.require_current(seen)

    @property
    def _shots_known(self) -> int:
        return self.view.shots_fired if self._fires_ahead else self._match.shots_fired

    @property
    def _fires_ahead(self) -> bool:
        match = self._match
        return match.phase is Phase.BATTLE and find_mode(match.mode).fires_ahead(match)

    @property
    def _has_crew(self) -> bool:
        return find_mode(self._match.mode).has_crew


@asynccontextmanager
async def enter(
    context: Context,
    match_id: int,
    member: Member,
    place: Place | None = None,
    *,
    to_answer: bool = False,
    as_current: bool = True,
    on_page: bool = False,
) -> AsyncIterator[Session]:
    """Hold a game for one of its players, once earlier actions on it are done.

    With a `place`, a public game must be in that channel. This counts as the member's latest action
    unless `as_current` is False. Anyone in the channel may enter `to_answer` a challenge.
    Whether the member is `on_page` is stored with their next move.
    """
    async with lock_of(context, match_id):
        match = await load_for(context, match_id, member, place, to_answer=to_answer)
        for side, seat in enumerate(match.seats):
            if seat.user_id == member.id and seat.on_page != on_page:
                match = match.with_seat(side, replace(seat, on_page=on_page))
        if place and match.place == place and match.place.kind is not place.kind:
            match = await holding.set_place(context, match, place)
        if as_current and (member.id in match.players or find_mode(match.mode).has_crew):
            await current_games.note_action(context, member.id, match_id)
        session = Session(context, match, member, place)
        yield session
        if context.touch_board and not on_page and holding.match_of(session).step != match.step:
            context.touch_board.note_moved_elsewhere(member.id)
        await session.give_back_wait()


async def peek(
    context: Context, match_id: int, member: Member, place: Place | None = None
) -> Session:
    """Look at a game without waiting for its lock, as when opening a form."""
    return Session(context, await load_for(context, match_id, member, place), member, place)


async def bring(context: Context, match_id: int, member: Member, to: Place) -> None:
    """Move one of the games that `current.movable_to` lists to another channel."""
    async with lock_of(context, match_id):
        if match_id not in [one.id for one in await current.movable_to(context, member.id, to)]:
            raise Outdated
        await battles.move(context, await matches.load(context, match_id), to, by=member)
        await current_games.note_action(context, member.id, match_id)


async def load_for(
    context: Context, match_id: int, member: Member, place: Place | None, *, to_answer: bool = False
) -> Match:
    """Load a match for a member who means to act in it, or refuse them."""
    match = await matches.load(context, match_id)
    if not (to_answer and place):
        await find_mode(match.mode).admit(context, match, member, place)
    # A private board can be opened anywhere, since no channel would miss it.
    mode = find_mode(match.mode)
    is_anywhere = match.is_over or mode.is_private(match) or mode.has_own_places
    if place and place != match.place and not is_anywhere:
        raise WrongPlace(match.place)
    return match
