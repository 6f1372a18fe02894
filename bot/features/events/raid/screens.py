"""A raid's one public board, and the private panel on which each member aims."""

from collections.abc import Awaitable
from dataclasses import replace

from discord import ButtonStyle

from renderers import battle_picture, result_picture
from seabattle.features.events.raid import RAID, raids
from seabattle.features.events.raid.raids import Raid
from seabattle.language import _
from seabattle.members import preferences
from seabattle.model import Listing
from seabattle.model.refusals import NotNow
from seabattle.play.session import Session

from ....interactions.request import Request
from ....screens.controls import Control
from ....screens.names import escape_name
from ....screens.offers import button_for, buttons_for
from ....screens.screen import Button, Screen
from ....screens.wording import small
from ....words.events.raid import (
    RaidWords,
    raid_details,
    raid_news,
    raid_offers,
    raid_result,
    raid_sinkings,
    raid_title,
    shot_offer,
)
from ....words.terms import COLOURS, dotted, lines
from ....words.typed import read_square
from ...play.keypad import Keys
from ...play.presenter import Presenter
from ...play.touch_board import page_button
from ..common import EventPoster


class RaidPresenter(Presenter, RaidWords, mode=RAID):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return raid_title()

    async def show_board(self, request: Request, session: Session, *, in_place: bool) -> None:
        await show_panel(request, self.view.event_id or 0)

    async def fire_as_typed(self, request: Request, session: Session, text: str) -> None:
        shot = session.fire(read_square(text, self.view.rules), seen=None)
        await show_shot(request, self.view.event_id or 0, shot)


class RaidPoster(EventPoster, kind=RAID):
    async def draw_event(self) -> Screen:
        raid = await raids.look(self.context, self.key.subject)
        page = page_button(self.context, raid.event)
        return await self.context.turn_workers.run(_board, raid, page)

    def marker(self) -> Control:
        return _status_button(self.key.subject).control


async def show_shot(request: Request, raid_id: int, shot: Awaitable[None]) -> None:
    """Take a shot, and show the member's panel. If the shot is refused, the panel says why."""
    note = None
    try:
        await shot
    except NotNow as refusal:
        request.app.recent_taps.pop(request.tap, None)
        note = f"⚠️ {refusal.translated()}"
    await show_panel(request, raid_id, note)


async def show_panel(request: Request, raid_id: int, note: str | None = None) -> None:
    context = request.context
    raid = await raids.look(context, raid_id)
    text_mode = (await preferences.of(context, request.member.id)).text_mode
    await request.reply.panel(await context.turn_workers.run(panel, raid, text_mode, note))


def keys(raid: Raid) -> Keys:
    """The keypad. Its version is the wave, so that no key fires into a later one."""
    actions = ("raid-column", "raid-fire", "raid-panel")
    controls = (Control(action, raid.event.id, raid.waves) for action in actions)
    return Keys(raid.wave.board.target_of(0), *controls)


def panel(raid: Raid, text_mode: bool, note: str | None) -> Screen:
    """A member's own copy of the board, with the keys. Only their own taps change it."""
    screen = _without_buttons(raid, note, is_drawn=not text_mode)
    if text_mode:
        presenter = RaidPresenter(raid.wave)
        screen = replace(screen, text=lines(screen.text, presenter.read_out(presenter.sides(), 1)))
    if raid.is_over:
        return replace(screen, rows=[buttons_for(raid_offers(raid))])
    pad, refresh = keys(raid), button_for(shot_offer(raid.event.id))
    refresh = refresh._replace(label=_("Refresh"), style=ButtonStyle.secondary)
    return replace(screen, rows=[*pad.working(), [refresh]])


def _board(raid: Raid, page: list[Button]) -> Screen:
    screen, status = _without_buttons(raid), _status_button(raid.event.id)
    buttons = buttons_for(raid_offers(raid))
    if raid.is_over:
        return replace(screen, rows=[[*buttons, status]])
    pad = keys(raid)
    leads = pad.one_tap_keys(pad.chart.leads)
    return replace(screen, rows=[*leads, [*buttons, *page, status]])


def _without_buttons(raid: Raid, note: str | None = None, *, is_drawn: bool = True) -> Screen:
    view, presenter = raid.wave, RaidPresenter(raid.wave)
    heading, sides = small(dotted(raid_title(), raid_details(raid))), presenter.sides()
    if raid.is_over:
        verdict, *honours = raid_result(raid, escape_name)
        files = [result_picture(view.board, sides, view.winner)] if is_drawn else []
        return Screen(lines(heading, f"### {verdict}", *honours), files=files)
    reply = presenter.turn_summary(1) if not view.is_mid_turn else None
    news = f"{COLOURS[0]} {raid_news(raid, escape_name)}  {COLOURS[1]} {reply}" if reply else None
    text = lines(
        heading, news or raid_news(raid, escape_name), note or raid_sinkings(raid, escape_name)
    )
    return Screen(text, files=[battle_picture(view.board, sides, 1)] if is_drawn else [])


def _status_button(raid_id: int) -> Button:
    return Button(_("Status"), Control("raid-status", raid_id))
