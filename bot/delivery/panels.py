"""Private messages that show a game, kept current for as long as their tokens last."""

from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from seabattle.features.events import joining
from seabattle.features.events.joining import Prospect
from seabattle.language import current_language
from seabattle.locales import in_language
from seabattle.model import MatchView, Member, Place, Subject
from seabattle.model.refusals import NoGame, SomeoneElses
from seabattle.play import watching
from seabattle.play.session import Session, peek
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context, lock_of

from ..screens.screen import Screen
from .background import Background, Work
from .failures import Undelivered
from .game_screens import Present
from .handles import LIFE_SECONDS, Handle
from .reply import Reply

Draw = Callable[[], Awaitable[Screen]]


class _Panel(NamedTuple):
    handle: Handle
    owner: Member
    place: Place
    language: str
    version: int
    stage: object
    """What the panel shows, as `_stage` sums it up, or None if that is not known."""
    redraw: Draw | None = None
    """How to draw a panel that is between games."""


class Panels:
    """Each player's latest private message of a game: a private board, setup panel or fleet."""

    def __init__(self, context: Context, present: Present, background: Background) -> None:
        self._context = context
        self._present = present
        self._background = background
        self._open: MutableMapping[Subject, dict[int, _Panel]] = expiring(LIFE_SECONDS)
        """The open panels, by game and then by member. Between games, it is by event."""

    def subjects(self) -> Iterable[Subject]:
        return list(self._open)

    def is_open(self, match_id: int, user_id: int) -> bool:
        panel = self._open.get(Subject.game(match_id), {}).get(user_id)
        return panel is not None and panel.handle.seconds_left > 0

    async def open(self, reply: Reply, session: Session) -> None:
        """Answer with the member's panel as the game now stands."""
        await self.show(reply, session, await self._draw(session))

    async def show(self, reply: Reply, session: Session, screen: Screen) -> Handle:
        self.keep(session, handle := await reply.panel(screen))
        return handle

    def keep(self, session: Session, handle: Handle) -> None:
        """Remember a private message that shows the game, so as to keep it up to date.

        One for a finished duel is kept too, and moves on to the next game if there is one.
        """
        view = session.view
        if view.is_over and (view.series_id or view.rematch_id or not view.pace):
            self.forget(session.id, session.member.id)
            if view.series_id:
                redraw = partial(self._draw_result, session.id, session.member, session.place)
                self.await_game(view.series_id, session.member, session.place, handle, redraw)
            return
        shown = session.view.version, _stage(session.view)
        panel = _Panel(handle, session.member, session.place, current_language().code, *shown)
        self._put(Subject.game(session.id), panel)

    def await_game(
        self, series_id: int, owner: Member, place: Place, handle: Handle, redraw: Draw
    ) -> None:
        """Have a private message turn into its owner's next game in an arena or a tournament.

        Until then it is drawn again whenever their prospect of a game changes.
        """
        panel = _Panel(handle, owner, place, current_language().code, -1, Prospect.COMING, redraw)
        self._put(Subject.event(series_id), panel)
        self._start_edit(Subject.event(series_id), owner.id)

    def forget(self, match_id: int, user_id: int) -> None:
        self._remove(Subject.game(match_id), user_id)

    def follow(self, subject: Subject, version: int) -> None:
        """Start bringing a game's panels up to date, or those that wait for a game in an event."""
        if subject.is_event and subject in self._open:
            self._background.start(f"{subject}: its panels", partial(self._follow_event, subject))
            return
        for user_id, panel in self._open.get(subject, {}).items():
            if panel.version < version and self._context.feed.is_page_only(subject.id):
                # Nobody but its owner sees it, so it can wait until they pause.
                self._background.put_off(_slow_key(subject.id, user_id))
                self._edit_slowly(subject.id, user_id)
            elif panel.version < version:
                self._start_edit(subject, user_id)

    async def _edit(self, match_id: int, user_id: int, *, has_waited: bool = False) -> None:
        game = Subject.game(match_id)
        # A click that is being answered holds the lock, and may be about to change this panel.
        async with lock_of(self._context, match_id):
            panel = self._open.get(game, {}).get(user_id)
            if panel is None or panel.handle.seconds_left <= 0:
                return
            session = await peek(self._context, match_id, panel.owner)
        if next_id := session.view.rematch_id:
            self.forget(match_id, user_id)
            if user_id not in self._open.get(Subject.game(next_id), {}):
                self._move(panel, Subject.game(next_id))
            return
        session.place = panel.place
        # A needless edit would change the keys under a player who is aiming.
        if panel.stage == _stage(session.view):
            return
        if session.view.seats[session.side].on_page and not has_waited:
            self._edit_slowly(match_id, user_id, at_once=session.view.is_over)
            return
        with in_language(panel.language):
            try:
                # Each server's panels take turns, as do all that may lag. Otherwise a tap's picture
                # would wait behind a whole crowd's.
                queue = "lagging" if has_waited else panel.place.guild_id
                async with lock_of(self._context, ("a panel's picture", queue)):
                    screen = await self._draw(session)
                await panel.handle.edit(screen)
            except Undelivered as failure:
                if failure.is_permanent and self._open.get(game, {}).get(user_id) is panel:
                    self.forget(match_id, user_id)
                raise
            latest = self._open.get(game, {}).get(user_id)
            if latest is panel:
                self.keep(session, panel.handle)
            elif latest and latest.handle.message_id == panel.handle.message_id:
                # A click was answered meanwhile, and this older edit may have landed on top.
                self._open[game][user_id] = latest._replace(stage=None, version=-1)
                self.follow(game, 0)

    def _edit_slowly(self, match_id: int, user_id: int, *, at_once: bool = False) -> None:
        """Let a panel lag, since its owner is looking at the touch board."""
        work = partial(self._edit, match_id, user_id, has_waited=True)
        edit = partial(self._unless_deleted, Subject.game(match_id), user_id, work)
        self._background.start_paced(_slow_key(match_id, user_id), edit, at_once=at_once)

    async def _follow_event(self, event: Subject) -> None:
        """Find the few panels that a change affects, in one reading however many are waiting."""
        waiting = list(self._open.get(event, {}))
        prospects = await joining.prospects(self._context, event.id, waiting)
        for user_id in waiting:
            panel = self._open.get(event, {}).get(user_id)
            if panel and panel.stage != prospects.get(user_id):
                self._start_edit(event, user_id)

    async def _look_for_game(self, series_id: int, user_id: int) -> None:
        event = Subject.event(series_id)
        if match_id := await watching.game_in(self._context, series_id, user_id):
            if panel := self._remove(event, user_id):
                self._move(panel, Subject.game(match_id))
            return
        prospect = await joining.prospect(self._context, series_id, user_id)
        panel = self._open.get(event, {}).get(user_id)
        if panel and panel.redraw and panel.stage != prospect and panel.handle.seconds_left > 0:
            self._put(event, panel._replace(stage=prospect))
            self._start_edit(event, user_id)  # It may have changed back during the reading.
            with in_language(panel.language):
                await panel.handle.edit(await panel.redraw())

    def _move(self, panel: _Panel, to: Subject) -> None:
        self._put(to, panel._replace(version=-1, stage=None))
        self._start_edit(to, panel.owner.id)

    def _put(self, subject: Subject, panel: _Panel) -> None:
        self._open[subject] = self._open.get(subject, {}) | {panel.owner.id: panel}

    def _remove(self, subject: Subject, user_id: int) -> _Panel | None:
        panels = self._open.get(subject, {})
        if (panel := panels.pop(user_id, None)) and not panels:
            del self._open[subject]
        return panel

    def _start_edit(self, subject: Subject, user_id: int) -> None:
        work = partial(self._edit if subject.is_game else self._look_for_game, subject.id, user_id)
        edit = partial(self._unless_deleted, subject, user_id, work)
        self._background.start((f"{subject}: a panel", user_id), edit)

    async def _unless_deleted(self, subject: Subject, user_id: int, edit: Work) -> None:
        """Edit a panel, or forget it if its owner has deleted their data, and so left the game."""
        try:
            await edit()
        except (NoGame, SomeoneElses):
            self._remove(subject, user_id)

    async def _draw_result(self, match_id: int, owner: Member, place: Place) -> Screen:
        session = await peek(self._context, match_id, owner)
        session.place = place
        return await self._draw(session)

    async def _draw(self, session: Session) -> Screen:
        return await self._present(session.view).panel(self._context, session)


def _slow_key(match_id: int, user_id: int) -> tuple[str, int]:
    return f"game {match_id}: a slow panel", user_id


def _stage(view: MatchView) -> object:
    """Sum up what a panel shows of a game. While this is unchanged, the panel needs no edit."""
    side = view.own_side
    shown = [view.seats[side]] if view.is_placing(side) else view.seats
    seats = [replace(seat, on_page=False) for seat in shown]
    # An opponent who is catching up must not change the keys under a player who is firing ahead.
    is_firing_ahead = view.board.shots_ahead and view.side_to_fire == side
    return (
        view.phase,
        view.rules,
        view.level,
        -view.shots_by(side) if is_firing_ahead else view.shots_fired,
        seats,
        view.visible_picks,
        view.covered,
        view.rematch_side,
        view.is_private,
    )
