"""Holding a game's lock, for work that no player asked for: showing it, and timing it out."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from seabattle.engine import Rules
from seabattle.model import MatchView, Notice, Place, UnreadableGame
from seabattle.model.match import Match
from seabattle.play import battles, current_games, deadlines, games, matches
from seabattle.play.matches import view_of
from seabattle.play.mode import find_mode
from seabattle.play.tables import games as games_table
from seabattle.runtime.context import Context, PerContext, lock_of
from seabattle.runtime.jobs import when_due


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

    async def call_needed_player(self) -> None:
        """Have the player whom the game needs pinged, unless they have been for this step."""
        match = self._match
        if match.call_at:
            is_news = not (match.notice or match.is_over or match.called_step == match.step)
            after = replace(match, call_at=None, notice=Notice.TURN if is_news else match.notice)
            self._set_match(await matches.commit(self._context, match, after, visible=is_news))

    @property
    def own_places(self) -> list[tuple[Place, str | None]]:
        """Where, and in which language, each side is pinged."""
        return [(self._match.place_of(side), self._match.language_of(side)) for side in (0, 1)]

    async def set_board(self, message_id: int) -> None:
        await self._note(message_id=message_id)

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
            await self._note(uncovered=uncovered)

    async def restart_clock(self) -> None:
        self._set_match(await deadlines.restart(self._context, self._match))

    @property
    def view_for_notice(self) -> MatchView:
        """The public view, with the deadline that a reminder or a first ping sent now would set."""
        if self._match.notice not in (Notice.BEGUN, Notice.REMINDER):
            return self.public_view
        return view_of(deadlines.pinged_now(self._match, self._context.now()), None)

    async def note_sent(self, sent: MatchView, ping_id: int | None) -> None:
        """Record that the notice in the view `sent` has gone out. A newer notice stays due."""
        match = self._match
        if sent.notice and not sent.is_over:
            async with self._context.database.write() as connection:
                await current_games.interrupt_for(connection, match.listing)
                await games.note(connection, self.id, called_step=sent.step)
            self._set_match(match := replace(match, called_step=sent.step))
        is_same = (match.notice, match.shots_fired, match.phase, match.place) == (
            sent.notice,
            sent.shots_fired,
            sent.phase,
            sent.place,
        )
        is_first_ping = match.notice is sent.notice is Notice.BEGUN and match.place == sent.place
        if is_first_ping or (is_same and match.notice is Notice.REMINDER):
            self._set_match(await deadlines.note_pinged(self._context, match, ping_id))
        else:
            await self.set_ping(ping_id, None if is_same else match.notice)

    async def set_ping(self, message_id: int | None, unsent: Notice | None = None) -> None:
        """Store the ping's message, for the next to replace. `unsent` is a notice still to go."""
        await self._note(ping_id=message_id, notice=unsent)

    async def mark_shown(self) -> None:
        """Note that the board is up to date, which cancels its pending redraw."""
        if self._match.redraw_at:
            await mark_shown(self._context, {self.id: self._match.redraw_at})

    def _view_of(self, side: int | None) -> MatchView:
        if side not in self._views:
            has_page = self._context.offers_touch_board(self._match.place_of(side).guild_id)
            self._views[side] = view_of(self._match, side, has_page)
        return self._views[side]

    def _set_match(self, match: Match) -> None:
        self._match, self._views = match, {}

    async def _note(self, **fields: Any) -> None:
        """Store bookkeeping, which leaves the game's version as it is."""
        async with self._context.database.write() as connection:
            await games.note(connection, self.id, **fields)
        self._set_match(replace(self._match, **fields))


class Display:
    """Where games are shown to a crowd. This one has no channels, and a front end overrides it."""

    async def show_game(self, game: HeldGame, before: MatchView | None = None) -> None:
        """Bring a game's board up to date, and start sending any ping that is due.

        `before` is the earlier view, given only when a reminder or a deadline made the change.
        """
        if game.public_view.redraw_at:
            await game.note_sent(game.view_for_notice, None)
            await game.mark_shown()

    async def wait_for_ping(self, match_id: int) -> None:
        """Wait for a game's ping to go. Release the game's lock first, or this deadlocks."""


DISPLAY = PerContext(Display)


def match_of(game: HeldGame) -> Match:
    """A held game's match, for a feature that adds an action. No front end may call this."""
    return game._match


def set_match(game: HeldGame, saved: Match) -> None:
    """Tell a held game what a feature's action has just stored."""
    game._set_match(saved)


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
        await DISPLAY.of(context).show_game(game)
    await DISPLAY.of(context).wait_for_ping(match_id)
    return game.public_view


async def keep_time(context: Context, match_id: int) -> None:
    """Remind a game's players or time it out, as the clock requires, and show that."""
    venue, display = context.venue, DISPLAY.of(context)
    async with hold(context, match_id) as game:
        before = game.public_view
        # Nobody loses a game whose board never appeared, or whose channel has gone.
        is_unseen = venue.has_boards and before.has_public_board and before.message_id is None
        needs_channel = game.is_forfeit_due and not before.has_own_places
        await game.wake(
            stranded=needs_channel and (is_unseen or await venue.is_stranded(before.place))
        )
        if game.public_view.version == before.version:
            return
        await display.show_game(game, before)
    await display.wait_for_ping(match_id)


async def set_place(context: Context, match: Match, place: Place) -> Match:
    """Store a new kind for the game's channel, after the bot has joined or left its server."""
    async with context.database.write() as connection:
        await games.note(connection, match.id, place_kind=place.kind.value)
    return replace(match, place=place)


async def mark_shown(context: Context, redraws: Mapping[int, datetime]) -> None:
    """Cancel the redraws of boards that are up to date.

    This is done in batches, so that a shot costs one commit. If a batch is lost, its boards are
    just redrawn.
    """
    if redraws:
        async with context.database.write() as connection:
            await games.mark_shown(connection, redraws)


async def ask_for_redraw(context: Context, match_id: int) -> None:
    async with context.database.write() as connection:
        await games.note(connection, match_id, redraw_at=context.now())


@when_due(games_table.c.wake_at, "game")
async def _keep_time_when_due(context: Context, match_id: int) -> None:
    async with _put_off_if_unreadable(context):
        await keep_time(context, match_id)


@when_due(games_table.c.call_at, "game")
async def _call_when_due(context: Context, match_id: int) -> None:
    async with _put_off_if_unreadable(context):
        async with hold(context, match_id) as game:
            await game.call_needed_player()
        await show(context, match_id)


@when_due(games_table.c.redraw_at, "game")
async def _show_when_due(context: Context, match_id: int) -> None:
    async with _put_off_if_unreadable(context):
        await show(context, match_id)


@asynccontextmanager
async def _put_off_if_unreadable(context: Context) -> AsyncIterator[None]:
    try:
        yield
    except UnreadableGame as unreadable:
        await deadlines.put_off(context, unreadable.match_id)
        raise
