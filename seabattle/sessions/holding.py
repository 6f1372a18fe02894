"""Holding a game's lock, for work that no player asked for: showing it, and timing it out."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import replace

from seabattle.engine import Rules
from seabattle.model import MatchView, Notice, Place
from seabattle.model.match import Match
from seabattle.modes import find_mode
from seabattle.sessions import battles, boards, deadlines, matches
from seabattle.sessions.context import Context
from seabattle.sessions.views import view_of


class HeldGame:
    """A game whose lock is held. It gives out the public view, and keeps the match to itself."""

    def __init__(self, context: Context, match: Match) -> None:
        self.id = match.id
        self._context = context
        self._match = match
        self._views: dict[int | None, MatchView] = {}

    @property
    def public_view(self) -> MatchView:
        return self._view_of(None)

    @property
    def players(self) -> tuple[int, ...]:
        return self._match.players

    @property
    def rules(self) -> Rules:
        return self._match.rules

    @property
    def shares_device(self) -> bool:
        return find_mode(self._match.mode).shares_device

    @property
    def is_forfeit_due(self) -> bool:
        return deadlines.is_forfeit_due(self._context, self._match)

    async def wake(self, *, stranded: bool) -> None:
        self._set_match(await deadlines.wake(self._context, self._match, stranded=stranded))

    async def set_board(self, message_id: int) -> None:
        self._set_match(await boards.set_board(self._context, self._match, message_id))

    async def fall_back_to_private(self) -> None:
        """Make a game private, or call it off, because its first board could not be made public."""
        context, match = self._context, self._match
        if match.message_id is None:
            after = find_mode(match.mode).without_audience(match, context.now())
            self._set_match(await matches.commit(context, match, after, visible=False))

    async def move_into(self, thread: Place) -> None:
        """Move a duel that has just been agreed into its own thread, and ping its players there."""
        self._set_match(await battles.move(self._context, self._match, thread, Notice.BEGUN))

    async def set_uncovered(self, uncovered: bool) -> None:
        if uncovered != self._match.uncovered:
            self._set_match(await boards.set_uncovered(self._context, self._match, uncovered))

    async def restart_clock(self) -> None:
        self._set_match(await deadlines.restart(self._context, self._match))

    @property
    def view_for_notice(self) -> MatchView:
        """The public view, with the deadline that a reminder or a first ping sent now would set."""
        if self._match.notice is Notice.BEGUN:
            return view_of(deadlines.begun_now(self._match, self._context.now()), None)
        if self._match.notice is not Notice.REMINDER:
            return self.public_view
        return view_of(deadlines.warned_now(self._match, self._context.now()), None)

    async def note_sent(self, sent: MatchView, ping_id: int | None) -> None:
        """Record that the notice in the view `sent` has gone out. A newer notice stays due."""
        match = self._match
        is_same = (match.notice, match.shots_fired, match.phase, match.place) == (
            sent.notice,
            sent.shots_fired,
            sent.phase,
            sent.place,
        )
        if is_same and match.notice is Notice.REMINDER:
            self._set_match(await deadlines.note_reminded(self._context, match, ping_id))
        elif match.notice is sent.notice is Notice.BEGUN and match.place == sent.place:
            self._set_match(await deadlines.note_begun(self._context, match, ping_id))
        else:
            await self.set_ping(ping_id, None if is_same else match.notice)

    async def set_ping(self, message_id: int | None, unsent: Notice | None = None) -> None:
        await boards.set_ping(self._context, self._match, message_id, unsent)
        self._set_match(replace(self._match, ping_id=message_id, notice=unsent))

    async def mark_shown(self) -> None:
        """Note that the board is up to date, which cancels its pending redraw."""
        if self._match.redraw_at:
            await boards.mark_shown(self._context, {self.id: self._match.redraw_at})

    def _view_of(self, side: int | None) -> MatchView:
        if side not in self._views:
            self._views[side] = view_of(self._match, side, bool(self._context.touch_board))
        return self._views[side]

    def _set_match(self, match: Match) -> None:
        self._match, self._views = match, {}


def lock_of(context: Context, match_id: Hashable) -> asyncio.Lock:
    """The lock that keeps a game's or a post's messages in order, within this process."""
    return context.locks.setdefault(match_id, asyncio.Lock())


@asynccontextmanager
async def hold(context: Context, match_id: int) -> AsyncIterator[HeldGame]:
    async with lock_of(context, match_id):
        yield HeldGame(context, await matches.load(context, match_id))


@asynccontextmanager
async def void(context: Context, match_id: int) -> AsyncIterator[HeldGame | None]:
    """End a game with no result, and hold it for the block. Gives None if it cannot be read."""
    async with lock_of(context, match_id):
        match = await battles.void(context, match_id)
        yield HeldGame(context, match) if match else None


async def show(context: Context, match_id: int) -> MatchView:
    """Have a game's board brought up to date, wait for any ping, and return its public view."""
    async with hold(context, match_id) as game:
        await context.venue.show_game(game)
    await context.venue.wait_for_ping(match_id)
    return game.public_view


async def keep_time(context: Context, match_id: int) -> None:
    """Remind a game's players or time it out, as the clock requires, and show that."""
    venue = context.venue
    async with hold(context, match_id) as game:
        before = game.public_view
        # Nobody loses a game whose board never appeared, or whose channel has gone.
        is_unseen = venue.has_boards and before.has_public_board and before.message_id is None
        await game.wake(
            stranded=game.is_forfeit_due and (is_unseen or await venue.is_stranded(before.place))
        )
        if game.public_view.version == before.version:
            return
        await venue.show_game(game, before)
    await venue.wait_for_ping(match_id)
