"""Holding a game's lock, for work that no player asked for: showing it, and timing it out."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from seabattle.model import MatchView, Notice, Place
from seabattle.model.match import Match
from seabattle.modes import find_mode
from seabattle.sessions import battles, boards, deadlines, matches
from seabattle.sessions.context import Context
from seabattle.sessions.views import view_of


class HeldGame:
    """A match, which it keeps to itself, and the views of it as it now stands."""

    def __init__(self, context: Context, match: Match) -> None:
        self.id = match.id
        self._context = context
        self._match = match
        self._views: dict[int | None, MatchView] = {}

    @property
    def public_view(self) -> MatchView:
        return self.view_of(None)

    @property
    def board_view(self) -> MatchView:
        """What its board is drawn from: anyone's view, or for a private board, its player's."""
        if not self.public_view.is_private:
            return self.public_view
        return self.view_of(matches.side_of(self._match, self._match.players[0]))

    def view_of(self, side: int | None) -> MatchView:
        """A side's view is for that player's eyes only."""
        if side not in self._views:
            self._views[side] = view_of(self._match, side)
        return self._views[side]

    @property
    def is_forfeit_due(self) -> bool:
        return deadlines.is_forfeit_due(self._context, self._match)

    async def wake(self, *, stranded: bool) -> None:
        self._become(await deadlines.wake(self._context, self._match, stranded=stranded))

    async def set_board(self, message_id: int) -> None:
        self._become(await boards.set_board(self._context, self._match, message_id))

    async def do_without_audience(self) -> None:
        """For a game whose board could not be made public. An earlier board stays its own."""
        context, match = self._context, self._match
        if match.message_id is None:
            after = find_mode(match.mode).without_audience(match, context.now())
            self._become(await matches.commit(context, match, after, visible=False))

    async def move_into(self, thread: Place) -> None:
        """For a duel that has just been agreed, and has been given a thread of its own."""
        self._become(await battles.move(self._context, self._match, thread, Notice.BEGUN))

    async def set_uncovered(self, uncovered: bool) -> None:
        if uncovered != self._match.uncovered:
            self._become(await boards.set_uncovered(self._context, self._match, uncovered))

    async def restart_clock(self) -> None:
        self._become(await deadlines.restart(self._context, self._match))

    @property
    def view_for_notice(self) -> MatchView:
        """Anyone's view, with the deadline that a reminder or a first ping sent now would set."""
        if self._match.notice is Notice.BEGUN:
            return view_of(deadlines.begun_now(self._match, self._context.now()), None)
        if self._match.notice is not Notice.REMINDER:
            return self.public_view
        return view_of(deadlines.warned_now(self._match, self._context.now()), None)

    async def note_sent(self, sent: MatchView, ping_id: int | None) -> None:
        """`sent` is the view that a notice was made from. A newer notice stays to be sent."""
        match = self._match
        is_same = (match.notice, match.shots_fired, match.phase, match.place) == (
            sent.notice,
            sent.shots_fired,
            sent.phase,
            sent.place,
        )
        if is_same and match.notice is Notice.REMINDER:
            self._become(await deadlines.note_reminded(self._context, match, ping_id))
        elif match.notice is sent.notice is Notice.BEGUN and match.place == sent.place:
            self._become(await deadlines.note_begun(self._context, match, ping_id))
        else:
            await self.set_ping(ping_id, None if is_same else match.notice)

    async def set_ping(self, message_id: int | None, unsent: Notice | None = None) -> None:
        await boards.set_ping(self._context, self._match, message_id, unsent)
        self._become(replace(self._match, ping_id=message_id, notice=unsent))

    def _become(self, match: Match) -> None:
        self._match, self._views = match, {}


def lock_of(context: Context, match_id: int) -> asyncio.Lock:
    """Keeps a game's messages in order. Across processes, the version check orders its moves."""
    return context.game_locks.setdefault(match_id, asyncio.Lock())


@asynccontextmanager
async def hold(context: Context, match_id: int) -> AsyncIterator[HeldGame]:
    async with lock_of(context, match_id):
        yield HeldGame(context, await matches.load(context, match_id))


@asynccontextmanager
async def void(context: Context, match_id: int) -> AsyncIterator[HeldGame | None]:
    """End a game with no result, and hold it to show that. None is one that cannot be read."""
    async with lock_of(context, match_id):
        match = await battles.void(context, match_id)
        yield HeldGame(context, match) if match else None
