"""A raid's board, an arena's or a tournament's table, and taking part in them."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal

from renderers.bracket_words import describe_meeting, round_name
from seabattle.features.events import joining
from seabattle.features.events.arena import ARENA, arenas
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.hunt.hiding import post_hunt
from seabattle.features.events.raid import RAID, raids
from seabattle.features.events.tournament import TOURNAMENT, tournaments
from seabattle.language import _, cached_by_language, phrase
from seabattle.members import passes
from seabattle.model import MatchView, Subject
from seabattle.model.refusals import NotNow
from seabattle.play import watching
from seabattle.play.session import Session

from ...words.events.arena import (
    arena_ending,
    arena_figures,
    arena_rules,
    arena_standing,
    arena_title,
    standings_title,
    switch_offers,
)
from ...words.events.common import game_score, own_game_label
from ...words.events.raid import raid_details, raid_news, raid_result, raid_title
from ...words.events.tournament import (
    entrant_offers,
    entrants_title,
    names_of,
    rounds_of,
    tournament_ending,
    tournament_title,
)
from ...words.game import words_for
from ...words.offers import Offer, Tone
from ...words.terms import dotted, rules_text
from ..commands import Command, Id, buttons_for, menu_offer
from ..scenes import (
    Address,
    Json,
    Scene,
    Visit,
    game_entry,
    grid_names,
    opens,
    rules_data,
    waters_data,
)

_GAMES_SHOWN, _ROWS_SHOWN = 8, 50
EventScene = Callable[[Visit, Event], Awaitable[Scene]]
_SCENES: dict[str, EventScene] = {}


def scene_of(kind: str) -> Callable[[EventScene], EventScene]:
    """Declare the function that shows one kind of event."""
    return partial(_SCENES.setdefault, kind)


@opens("e")
async def _open_event(visit: Visit, address: Address) -> Scene:
    return await event_scene(visit, address.id)


async def event_scene(visit: Visit, event_id: int) -> Scene:
    event = await joining.look_on_page(visit.context, event_id, visit.member.id)
    if event.kind not in _SCENES:
        raise NotNow(phrase("That can't be done in this kind of game."))
    return await _SCENES[event.kind](visit, event)


@scene_of(TOURNAMENT)
async def _tournament_scene(visit: Visit, event: Event) -> Scene:
    context = visit.context
    tournament = await tournaments.load(context, event.id)
    games = await watching.public_views(context, tournament.open_game_ids)
    names = names_of(tournament)
    tables = {
        round_name(2 * len(meetings)): [
            [told] for one in meetings if (told := describe_meeting(one, names))
        ]
        for meetings in (reversed(rounds_of(tournament, games)) if tournament.size else ())
    } or {entrants_title(): [[one.member.name] for one in tournament.entrants]}
    data = {
        "title": tournament_title(),
        "details": rules_text(tournament.rules),
        "lines": list(filter(None, [tournament_ending(tournament, str)])),
        "buttons": buttons_for(entrant_offers(tournament)),
        "tables": tables,
    }
    own_id = await watching.game_in(context, event.id, visit.member.id)
    return _with_games(tournament, data, _entries(games), own_id)


@scene_of(ARENA)
async def _arena_scene(visit: Visit, seen: Event) -> Scene:
    arena = await arenas.look_as_crowd(visit.context, seen, _GAMES_SHOWN)
    event, player, now = arena.event, arena.player(visit.member.id), visit.context.now()
    until = event.starts_at if event.stage is Stage.WAITING else event.ends_at
    rows, entries = _shown_to_all(arena)
    own = arena_standing(arena, visit.member.id) if player else arena_rules()
    state = _("Not yet begun") if event.stage is Stage.WAITING else None
    data = {
        "title": arena_title(),
        "details": dotted(rules_text(event.rules), state),
        "clock": {"seconds": round((until - now).total_seconds()), "rate": -1}
        if event.is_open
        else None,
        "lines": [arena_ending(arena, str) or own],
        "buttons": buttons_for(switch_offers(arena, visit.member.id)),
        "tables": {standings_title(): rows},
    }
    own_id = None
    if player and player.game_id:  # A game's start changes the table's version. Its end may not.
        own_id = await watching.game_in(visit.context, event.id, visit.member.id)
    return _with_games(event, data, entries, own_id)


@cached_by_language(16)
def _shown_to_all(arena: arenas.Arena) -> tuple[list[list[str]], list[Json]]:
    """The rows of an arena's table, and its list of games."""
    rows = [
        [f"{place}.", one.member.name, arena_figures(one, is_open=arena.event.is_open)]
        for place, one in arena.standings[:_ROWS_SHOWN]
    ]
    return rows, _entries(arena.games)


def _entries(games: list[MatchView]) -> list[Json]:
    return [game_entry(view, game_score(view)) for view in games]


def _with_games(event: Event, data: Json, games: list[Json], own_id: int | None) -> Scene:
    own = str(Subject.game(own_id)) if own_id else None
    play = buttons_for(
        [Offer("play", own_game_label(), {"game": own_id}, Tone.MAIN)] if own_id else []
    )
    entries = [one | {"is_due": one["subject"] == own} for one in games]
    shown = {"type": "event", "games": entries, "next": own, "buttons": [*play, *data["buttons"]]}
    versions = {event.subject: event.version}
    deadline = event.ends_at if data.get("clock") else None
    return Scene(str(event.subject), data | shown, versions, deadline=deadline)


@scene_of(RAID)
async def _raid_scene(visit: Visit, event: Event) -> Scene:
    raid = await raids.look(visit.context, event.id)
    view = raid.wave
    names, captions = grid_names(), map(words_for(view).raw_name, (0, 1))
    data = {
        "type": "game",
        "id": view.id,
        "title": raid_title(),
        "details": raid_details(raid),
        "rules": rules_data(view.rules),
        "own": 0,
        "is_watching": False,
        "has_crew": True,
        "is_ahead": False,
        "remarks": [],
        "is_hunt": False,
        "waters": [
            waters_data(*each) for each in zip(view.board.charts, names, captions, strict=True)
        ],
        "gunners": [move.side for move in view.board.moves],
        "step": "over" if raid.is_over else "fire",
        "turn": None if raid.is_over else 0,
        "due": 1,
        "picks": [],
        "draft": 0,
        "clock": None,
        "prompt": "" if raid.is_over else raid_news(raid, str),
        "result": raid_result(raid, str) if raid.is_over else [],
        "is_won": None,
        "buttons": buttons_for([menu_offer(Tone.MAIN)] if raid.is_over else []),
        "next": None,
    }
    versions = {raid.event.subject: raid.event.version}
    return Scene(str(raid.event.subject), data, versions, None if raid.is_over else view.id)


# Commands


class ShowTable(Command):
    do: Literal["arena-table", "bracket"]
    event: Id

    async def run(self, visit: Visit) -> Scene:
        return await event_scene(visit, self.event)


class JoinOrPause(Command):
    do: Literal["arena-join", "arena-pause"]
    event: Id

    async def run(self, visit: Visit) -> Scene:
        await joining.require_may_play_on_page(visit.context, self.event, visit.member.id, ARENA)
        if self.do == "arena-join":
            await joining.join(visit.context, self.event, visit.member)
        else:
            await joining.leave(visit.context, self.event, visit.member.id)
        return await event_scene(visit, self.event)


async def post_hidden_fleet(visit: Visit, session: Session) -> None:
    """Post the hunt whose fleet the member has just placed."""
    place = await passes.place_to_play(visit.context, visit.held._replace(place=session.place))
    await post_hunt(visit.context, session.id, visit.member, place)
