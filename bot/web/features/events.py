"""A raid's board, an arena's or a tournament's table, and taking part in them."""

from typing import Literal

from renderers.bracket_words import describe_meeting, round_name
from seabattle.community.events import arenas, raids, records
from seabattle.community.hunts.announcing import post_hunt
from seabattle.community.tournaments import records as tournaments
from seabattle.language import _, phrase
from seabattle.model import MatchView
from seabattle.model.events import Event, EventKind, EventStage
from seabattle.model.refusals import NotNow, NotYours
from seabattle.sessions import passes, watching
from seabattle.sessions.session import Session

from ...words import events as words
from ...words.event_games import join_offer, pause_offer
from ...words.game import words_for
from ...words.offers import Offer, Tone
from ...words.terms import dotted, rules_text
from ...words.typed import asks_for_status, read_square
from ..commands import Command, Id, buttons_for, menu_offer, note
from ..scenes import (
    Address,
    Json,
    Scene,
    Visit,
    game_entry,
    grid_names,
    opens,
    rules_data,
    square_at,
    waters_data,
)

_GAMES_SHOWN, _ROWS_SHOWN = 8, 50


async def admitted(visit: Visit, event_id: int, kind: EventKind | None = None) -> Event:
    """An event that the member has opened from its channel, or has joined there."""
    context, user_id = visit.context, visit.member.id
    if not await arenas.has_joined(context, event_id, user_id):
        await watching.require_allowed(context, user_id, watching.event_subject(event_id))
    return await records.load(context, event_id, kind)


@opens("e")
async def _open_event(visit: Visit, address: Address) -> Scene:
    return await event_scene(visit, address.id)


@opens("t")
async def _open_tournament(visit: Visit, address: Address) -> Scene:
    return await tournament_scene(visit, address.id)


async def event_scene(visit: Visit, event_id: int) -> Scene:
    is_raid = (await admitted(visit, event_id)).kind is EventKind.RAID
    return await (_raid_scene if is_raid else _arena_scene)(visit, event_id)


async def tournament_scene(visit: Visit, tournament_id: int) -> Scene:
    context, subject = visit.context, watching.tournament_subject(tournament_id)
    tournament = await tournaments.load(context, tournament_id)
    if not tournament.entrant(visit.member.id):
        await watching.require_allowed(context, visit.member.id, subject)
    games = await watching.public_views(context, tournament.open_game_ids)
    names = words.names_of(tournament)
    tables = {
        round_name(2 * len(meetings)): [
            [told] for one in meetings if (told := describe_meeting(one, names))
        ]
        for meetings in (reversed(words.rounds_of(tournament, games)) if tournament.size else ())
    } or {_("Entrants"): [[one.member.name] for one in tournament.entrants]}
    data = {
        "title": _("Tournament"),
        "details": rules_text(tournament.rules),
        "lines": list(filter(None, [words.tournament_ending(tournament, str)])),
        "buttons": [],
        "tables": tables,
    }
    return await _with_games(visit, subject, data, games, tournament.id, tournament.version)


async def _arena_scene(visit: Visit, arena_id: int) -> Scene:
    arena = await arenas.look(visit.context, arena_id, _GAMES_SHOWN)
    event, player, now = arena.event, arena.player(visit.member.id), visit.context.now()
    is_in = player is not None and not player.is_paused
    switch = (pause_offer if is_in else join_offer)(arena_id)
    until = event.starts_at if event.stage is EventStage.WAITING else event.timer.deadline
    rows = [
        [f"{place}.", one.member.name, words.arena_figures(one, is_open=event.is_open)]
        for place, one in arena.standings[:_ROWS_SHOWN]
    ]
    own = words.arena_standing(arena, visit.member.id) if player else words.arena_rules()
    state = _("Not yet begun") if event.stage is EventStage.WAITING else None
    data = {
        "title": words.arena_title(),
        "details": dotted(rules_text(event.rules), state),
        "clock": {"seconds": round((until - now).total_seconds()), "rate": -1}
        if event.is_open
        else None,
        "lines": [words.arena_ending(arena, str) or own],
        "buttons": buttons_for([switch] if event.is_open else []),
        "tables": {_("Standings"): rows},
    }
    subject = watching.event_subject(arena_id)
    return await _with_games(visit, subject, data, arena.games, arena_id, event.version)


async def _with_games(
    visit: Visit, subject: str, data: Json, games: list[MatchView], series_id: int, version: int
) -> Scene:
    own_id = await watching.game_in(visit.context, series_id, visit.member.id)
    own = watching.game_subject(own_id) if own_id else None
    play = buttons_for(
        [Offer("play", _("Your game"), {"game": own_id}, Tone.MAIN)] if own_id else []
    )
    entries = [game_entry(view, _score(view), is_due=view.id == own_id) for view in games]
    shown = {"type": "event", "games": entries, "next": own, "buttons": [*play, *data["buttons"]]}
    return Scene(subject, data | shown, {series_id: version})


def _score(view: MatchView) -> str:
    afloat = words.ships_afloat(view)
    return (
        _("Ships afloat: {score}", score="–".join(map(str, afloat)))
        if afloat
        else words_for(view).stage()
    )


async def _raid_scene(visit: Visit, raid_id: int) -> Scene:
    raid = await raids.look(visit.context, raid_id)
    view = raid.wave
    names, captions = grid_names(), map(words_for(view).raw_name, (0, 1))
    data = {
        "type": "game",
        "id": raid_id,
        "wave": raid.event.waves,
        "title": words.raid_title(),
        "details": words.raid_details(raid),
        "rules": rules_data(view.rules),
        "own": 0,
        "is_watching": False,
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
        "prompt": "" if raid.is_over else words.raid_news(raid, str),
        "result": words.raid_result(raid, str) if raid.is_over else [],
        "is_won": None,
        "buttons": buttons_for([menu_offer(Tone.MAIN)] if raid.is_over else []),
        "next": None,
    }
    return Scene(watching.event_subject(raid_id), data, {raid_id: raid.event.version})


# Commands


class ShowTable(Command):
    do: Literal["arena-table", "bracket"]
    event: Id

    async def run(self, visit: Visit) -> Scene:
        return await (tournament_scene if self.do == "bracket" else event_scene)(visit, self.event)


class JoinOrPause(Command):
    do: Literal["arena-join", "arena-pause"]
    event: Id

    async def run(self, visit: Visit) -> Scene:
        await _taking_part(visit, self.event, EventKind.ARENA)
        if self.do == "arena-join":
            await arenas.join(visit.context, self.event, visit.member)
        else:
            await arenas.pause(visit.context, self.event, visit.member.id)
        return await event_scene(visit, self.event)


async def fire_in_raid(visit: Visit, raid_id: int, squares: list[int], wave: int) -> Scene:
    if len(squares) != 1:
        raise NotNow(phrase("This game is played one shot at a time."))
    raid = await _taking_part(visit, raid_id, EventKind.RAID)
    at = square_at(squares[0], raid.rules.size)
    await raids.fire(visit.context, raid.id, visit.member, at, wave)
    return await event_scene(visit, raid.id)


async def type_in_raid(visit: Visit, raid_id: int, text: str, wave: int) -> Scene | Json:
    raid = await _taking_part(visit, raid_id, EventKind.RAID)
    if asks_for_status(text):
        return note(words_for((await raids.look(visit.context, raid.id)).wave).status().split("\n"))
    await raids.fire(visit.context, raid.id, visit.member, read_square(text, raid.rules), wave)
    return await event_scene(visit, raid.id)


async def post_hidden_fleet(visit: Visit, session: Session) -> None:
    """Post the hunt whose fleet the member has just placed."""
    place = await passes.place_to_play(visit.context, visit.held._replace(place=session.place))
    await post_hunt(visit.context, session.id, visit.member, place)


async def _taking_part(visit: Visit, event_id: int, kind: EventKind) -> Event:
    """An event that the member may play in. Once for each page, check that they are still there."""
    event = await admitted(visit, event_id, kind)
    if event.place.guild_id not in visit.servers:
        if await visit.context.venue.has_left(event.place.guild_id, visit.member.id):
            raise NotYours(phrase("This is someone else's game."))
        visit.servers.add(event.place.guild_id)
    return event
