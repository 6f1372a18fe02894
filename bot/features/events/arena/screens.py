"""An arena's post, its podium, its standings, and how its games are shown."""

from discord import ButtonStyle

from renderers.boards.duel import duel_picture
from renderers.cards.podium import STEPS, Step, titled_podium
from seabattle.features.events.arena import ARENA, arenas
from seabattle.features.events.arena.arenas import Arena
from seabattle.features.events.arena.rules import ArenaPlayer
from seabattle.features.events.event import Stage, news_of
from seabattle.language import _, ngettext
from seabattle.locales import in_language
from seabattle.model import Phase, Place
from seabattle.posts.posts import KeptPost
from seabattle.runtime.context import Context

from ....screens.controls import Control
from ....screens.names import escape_name
from ....screens.offers import button_for, buttons_for
from ....screens.paging import page_text, page_turners
from ....screens.screen import Button, Screen, in_rows
from ....screens.wording import relative, small
from ....words.events.arena import (
    ArenaWords,
    arena_ending,
    arena_figures,
    arena_rules,
    arena_standing,
    arena_title,
    new_arena_offer,
    post_offers,
    standings_offer,
    switch_offers,
)
from ....words.names import visible
from ....words.terms import and_more, dotted, lines, rules_text
from ...duel.presenter import DuelPresenter
from ...play import keypad
from ...play.presenter import present
from ...play.touch_board import page_button
from ...posts import Announcer
from ..common import EventPoster

_ROWS_ON_THE_POST, _ROWS_ON_A_PAGE = 5, 15


class ArenaPresenter(DuelPresenter, ArenaWords, mode=ARENA):
    def result(self) -> str:
        return lines(super().result(), *self.standing)

    def called_off(self) -> Screen:
        return Screen(lines(small(self.heading()), self.result()), [self.buttons()])

    def notice(self) -> Screen | None:
        """Ping only those who have not responded."""
        view = self.view
        away = [
            one for one in view.awaited if view.phase is Phase.BATTLE or not view.seats[one].draft
        ]
        players, pinged = self._address(tuple(away)) if view.notice and away else ("", [])
        if not pinged:
            return None
        text = _("⏰ {players}, your arena game is waiting for you.", players=players)
        return Screen(text, [[keypad.play(view)]], ping_users=pinged)


class ArenaPoster(EventPoster, kind=ARENA):
    async def draw_event(self) -> Screen:
        arena = await arenas.look(self.context, self.key.subject, most_games=1)
        page = page_button(self.context, arena.event)
        return await self.context.turn_workers.run(_post, arena, page)

    def marker(self) -> Control:
        return button_for(standings_offer(self.key.subject)).control


class PodiumPoster(Announcer, EventPoster, kind=news_of(ARENA)):
    """The announcement of an arena's winners."""

    async def draw_event(self) -> Screen:
        arena = await arenas.look(self.context, self.key.subject)
        return await self.context.analysis_workers.run(_podium, arena)

    def marker(self) -> Control:
        return button_for(standings_offer(self.key.subject, "podium")).control


class CallPoster(Announcer, kind=arenas.CALL_POST):
    """The ping at an arena's start, for those who joined too early for their panels to last."""

    async def draw(self) -> Screen:
        pinged = await arenas.whom_to_call(self.context, self.key)
        with in_language(await self.server_language()):
            text = _("⚔️ The arena has begun! Tap **Play** for your game.")
            button = Button(_("Play"), self.marker(), ButtonStyle.success)
        mentions = " ".join(f"<@{one}>" for one in pinged)
        return Screen(lines(text, mentions), [[button]], ping_users=pinged)

    def marker(self) -> Control:
        return Control("arena-join", arenas.arena_called(self.key), detail=f"c{self.key.subject}")

    async def destination(self, post: KeptPost) -> Place | None:
        is_wanted = await arenas.whom_to_call(self.context, self.key)
        return await super().destination(post) if is_wanted else None


async def own_screen(context: Context, arena_id: int, user_id: int) -> Screen:
    """What a member sees between games: how they stand, and the way to pause or come back."""
    arena, coming = await arenas.look(context, arena_id), None
    if arena.event.starts_at - context.now() > arenas.STILL_LOOKING:
        coming = _(
            "You're in. This message won't last until the start, so tap **Play** on my ping "
            "then, or **Join** again."
        )
    text = lines(_heading(arena), arena_standing(arena, user_id, coming))
    buttons = buttons_for([*switch_offers(arena, user_id), standings_offer(arena_id)])
    page = page_button(context, arena.event) if arena.event.is_open else []
    return Screen(text, [[*buttons, *page]])


def table_screen(arena: Arena, user_id: int, number: int, *, may_call_off: bool) -> Screen:
    rows, event = arena.standings, arena.event
    pages = max(1, -(-len(rows) // _ROWS_ON_A_PAGE))
    number = min(number, pages - 1)
    own = next((row for row in rows if row[1].member.id == user_id), None)
    shown = rows[number * _ROWS_ON_A_PAGE :][:_ROWS_ON_A_PAGE]
    text = lines(
        _heading(arena),
        *(_row(arena, *one) for one in shown),
        None if rows else _("Nobody has joined yet. Be the first!"),
        f"📍 {_row(arena, *own)}" if own and own not in shown else None,
        small(page_text(number, pages)),
    )
    buttons = page_turners(button_for(standings_offer(event.id, "page")).control, number, pages)
    if may_call_off and event.is_open:
        buttons.append(Button(_("Call off"), Control("arena-call-off", event.id)))
    return Screen(text, in_rows(buttons))


def _post(arena: Arena, page: list[Button]) -> Screen:
    event, rows = arena.event, arena.standings
    has_scores = any(one.played for one in arena.players)
    joined = ngettext("**{count} has joined**", "**{count} have joined**", len(arena.players))
    text = lines(
        _heading(arena),
        arena_ending(arena, escape_name) or (None if has_scores else arena_rules()),
        joined if event.is_open and arena.players and not has_scores else None,
        *(_row(arena, *one) for one in rows[:_ROWS_ON_THE_POST] if has_scores),
        small(and_more(len(rows) - _ROWS_ON_THE_POST)) if has_scores else None,
    )
    buttons = buttons_for(post_offers(arena))
    if not event.is_open:
        return Screen(text, [buttons])
    files = [duel_picture(view.board, present(view).sides()) for view in arena.games]
    return Screen(text, [[*buttons, *page]], files)


def _podium(arena: Arena) -> Screen:
    best = [(place, one) for place, one in arena.standings[:STEPS] if one.points]
    steps = [Step(place, visible(one.member.name), one.points) for place, one in best]
    files = [titled_podium(_("Arena"), steps, arena.event.id)] if steps else []
    buttons = buttons_for(
        [new_arena_offer(arena.event.id), standings_offer(arena.event.id, "podium")]
    )
    return Screen(arena_ending(arena, escape_name) or "", [buttons], files)


def _heading(arena: Arena) -> str:
    event, clock = arena.event, None
    if event.stage is Stage.WAITING:
        clock = _("starts {when}", when=relative(event.starts_at))
    elif event.is_open:
        clock = _("ends {when}", when=relative(event.ends_at))
    return dotted(f"⚔️ {arena_title()}", rules_text(event.rules), clock)


def _row(arena: Arena, place: int, player: ArenaPlayer) -> str:
    figures = arena_figures(player, is_open=arena.event.is_open)
    return dotted(f"`{place}.` {escape_name(player.member.name)}", figures)
