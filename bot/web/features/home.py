"""The home, and the lists of a member's games."""

from collections.abc import Iterable
from typing import Literal

from seabattle.features.events.event import Stage
from seabattle.features.home import home
from seabattle.language import _
from seabattle.model import MatchView, Subject
from seabattle.play import overview
from seabattle.play.overview import OpenGame
from seabattle.servers import zones

from ...words.events.kinds import event_entry
from ...words.home import (
    challenge_entry,
    finished_game_entry,
    main_entries,
    more_entries,
    open_game_entry,
    suggestion,
)
from ...words.offers import Entry, Shortcut
from ...words.terms import dotted
from ..commands import Command
from ..scenes import MENU, Address, Scene, Visit, opens
from ..sheets import hero, pager, rows, section, sheet, text
from .account import guest_section
from .game import open_game

_ON_THE_HOME, _ON_A_PAGE = 4, 10


@opens(MENU)
async def _home(visit: Visit, address: Address) -> Scene:
    if visit.is_guest:
        return await _games(visit, MENU, _("Sea Battle"), 0)
    found, versions = await look(visit)
    lead, games = suggestion(found), found.games
    others = [one for one in games if one.view is not lead.game]
    challenges = (challenge_entry(one) for one in found.challenges if one is not lead.game)
    open_now = [*challenges, *event_entries(visit, found)]
    scene = sheet(
        MENU,
        _("Sea Battle"),
        section(
            "", hero(lead.icon, lead.title, lead.offers, reason=lead.reason, details=lead.about)
        ),
        section("", rows(main_entries(found))),
        section(_("Your games"), rows(map(open_game_entry, others[:_ON_THE_HOME])), is_aside=True),
        section(_("Open now"), rows(open_now[:_ON_THE_HOME]), is_aside=True),
        section("", rows(more_entries(found.place), "tiles"), is_aside=True),
        details=visit.held.member.name,
        versions=versions,
    )
    return _listing(scene, games)._replace(stale_at=found.day_ends)


def event_entries(visit: Visit, found: home.Home) -> list[Entry]:
    """The open events. One in another channel than this tab's says which."""
    entries = []
    for one in found.events:
        entry, place = event_entry(one), one.event.place
        channel = None if place == found.place else visit.channel_named(place.channel_id)
        entries.append(entry._replace(about=dotted(entry.about, channel)))
    return entries


async def look(visit: Visit) -> tuple[home.Home, dict[Subject, int]]:
    """What the member can play, and the versions by which a sheet follows changes to that."""
    context, place = visit.context, visit.place
    server = Subject.server(place.guild_id)
    versions = {server: context.feed.latest(server)}  # First, so that no change is missed.
    found = await home.look(context, visit.member.id, place, on_page=True)
    # Signing up gives no game, so only the event's own version tells of it.
    signing_up = (one.event for one in found.events if one.event.stage is Stage.WAITING)
    versions |= {one.subject: one.version for one in signing_up}
    return found, versions | _versions(found.challenges)


@opens(Shortcut.GAMES)
async def _open_games(visit: Visit, address: Address) -> Scene:
    return await _games(visit, f"{Shortcut.GAMES}{address.id or ''}", _("My games"), address.id)


async def _games(visit: Visit, subject: str, title: str, page: int) -> Scene:
    """A member's open games, and a page of their finished ones. This is also a guest's home."""
    context, user_id = visit.context, visit.member.id
    games = await overview.open_games(context, user_id)
    history = await overview.finished_games(context, user_id, page, _ON_A_PAGE)
    zone = await zones.look_up(context, visit.held.place.home_id)
    scene = sheet(
        subject,
        title,
        section(
            _("Games under way"), rows(map(open_game_entry, games)) or text(_("No game under way"))
        ),
        section(
            _("Finished games"),
            rows(finished_game_entry(one, zone) for one in history.games.values() if one),
            pager(Shortcut.GAMES, history.page, history.pages),
            is_aside=bool(games),
        ),
        guest_section(visit) if visit.is_guest else None,
        details=visit.held.member.name,
    )
    return _listing(scene, games)


def _listing(scene: Scene, games: list[OpenGame]) -> Scene:
    """Have a sheet follow the member's games."""
    return scene._replace(
        data=scene.data | {"is_due": any(one.is_their_turn for one in games)},
        versions={**scene.versions, **_versions(one.view for one in games)},
        lists_own_games=True,
    )


def _versions(views: Iterable[MatchView]) -> dict[Subject, int]:
    return {Subject.game(one.id): one.version for one in views}


class Resume(Command):
    """Open the member's one game under way, or else the list of them."""

    do: Literal["resume"]

    async def run(self, visit: Visit) -> Scene:
        games = await overview.open_games(visit.context, visit.member.id)
        if len(games) == 1:
            return await open_game(visit, games[0].view.id)
        return await _open_games(visit, Address(0, None))
