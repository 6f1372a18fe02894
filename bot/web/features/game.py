"""The scene of a game at any stage, for one of its players or for someone who is watching."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from math import ceil

from seabattle.features.events import events
from seabattle.language import _
from seabattle.model import Ending, HeldUp, MatchView, Phase, PlayerAction, Subject
from seabattle.play import watching
from seabattle.play.mode import find_mode
from seabattle.play.session import Session

from ...words.computer import audience_label
from ...words.game import GameWords, words_for
from ...words.offers import Offer, Tone
from ...words.terms import lines
from ..commands import buttons_for, menu_offer
from ..scenes import (
    Address,
    Json,
    Scene,
    Visit,
    grid_names,
    number_of,
    open_subject,
    opens,
    rules_data,
    waters_data,
)


@opens("g")
async def _open(visit: Visit, address: Address) -> Scene:
    return await open_game(visit, address.id)


async def open_game(visit: Visit, game_id: int) -> Scene:
    return await game_scene(
        visit, await watching.look_on_page(visit.context, game_id, visit.member)
    )


async def open_new_duel(visit: Visit, game_id: int) -> Scene:
    """Show a duel that may just have begun, once it has any thread. No game's lock may be held."""
    with suppress(HeldUp):  # It is then played in its channel.
        await visit.context.venue.give_thread(game_id)
    return await open_game(visit, game_id)


async def game_scene(visit: Visit, session: Session) -> Scene:
    view, is_covered = view_for_page(visit, session)
    if view.has_crew and view.event_id:  # Its event is what the page shows and follows.
        return await open_subject(visit, str(Subject.event(view.event_id)))
    if view.replaced_by:
        return await open_game(visit, view.replaced_by)
    closes_at = closing_time(view)
    if closes_at and visit.context.now() >= closes_at:
        view = replace(view, phase=Phase.OVER, ending=Ending.EXPIRED, ended_at=closes_at)
        closes_at = None
    is_player = view.side is not None or is_covered
    versions, next_id = {Subject.game(view.id): view.version}, None
    if view.is_over and is_player and view.series_id:
        series = await events.load(visit.context, view.series_id)
        versions[series.subject] = series.version
        next_id = await watching.game_in(visit.context, view.series_id, visit.member.id)
    words, board = words_for(view, next_id), view.board
    if view.is_over and is_player:
        # As in Discord, a result stands where it is seen, whichever server the game began in.
        session.place = visit.place
        session.member = await visit.member_in(session.place)
        await words.load_result(visit.context, session)
    elif view.is_over:
        await words.load_for_spectator(visit.context)
    elif view.phase is Phase.OFFERED and is_player:
        await words.load_while_offered(visit.context)
    await words.load_details(visit.context)
    # Under the cover the grids stay as the player who has just fired had them.
    own = (board.moves[-1].side if board.moves else 0) if is_covered else view.side or 0
    sides = words.sides()
    names = [side.name for side in sides]
    if is_player:
        names[own], names[1 - own] = grid_names()
    captions = names if board.is_hunt else [words.raw_name(side) or names[side] for side in (0, 1)]
    faces = [side.face for side in sides]
    is_active = view.side is not None and (view.side in view.awaited or view.is_placing(view.side))
    if is_covered:
        prompt, uncover = words.handover()
        buttons = buttons_for([uncover])
    else:
        prompt = words.instruction() if is_player else words.spectator_instruction()
        buttons = [*_buttons(words), *buttons_for(_audience_offers(visit, view))]
    data = {
        "type": "game",
        "id": view.id,
        "title": words.title(),
        "details": words.subtitle(),
        "rules": rules_data(view.rules),
        "own": own,
        "is_watching": not is_player,
        "has_crew": False,
        "is_ahead": bool(board.shots_ahead),
        "remarks": words.remarks(),
        "is_hunt": board.is_hunt,
        "waters": list(map(waters_data, board.charts, names, captions, faces)),
        "gunners": [move.side for move in board.moves],
        "step": _step(view, is_active),
        "turn": view.side_to_fire if view.phase is Phase.BATTLE else None,
        "due": view.shots_due if view.phase is Phase.BATTLE else 0,
        "picks": [number_of(square, view.rules.size) for square in view.visible_picks],
        "draft": view.seats[own].draft if is_active else 0,
        "clock": _clock(words, visit.context.now()),
        "prompt": prompt,
        "is_lesson": words.lesson is not None,
        "result": _result(words),
        "tally": {} if view.side is None else words.tally(),
        "is_won": None if view.winner is None or not is_player else _is_won(view),
        "buttons": buttons,
        "next": str(Subject.game(words.next_game_id)) if words.next_game_id and is_player else None,
    }
    playable = view.id if is_player and not view.is_over else None
    subject = str(Subject.game(view.id))
    return Scene(subject, data, versions, playable, view.timer.deadline, stale_at=closes_at)


def closing_time(view: MatchView) -> datetime | None:
    """When an unfinished daily stops taking shots.

    It is stored as over only later, since a server further west could still resume it.
    """
    is_closing = find_mode(view.mode).has_fixed_deadline and not view.is_over
    return view.timer.deadline if is_closing else None


def view_for_page(visit: Visit, session: Session) -> tuple[MatchView, bool]:
    """Return the view that this page may show, and whether the fleets are hidden for a handover.

    On a shared device, a fleet is shown only on the page where its player asked for it, since the
    other player could be looking at any other.
    """
    if visit.member.id not in session.players and not session.public_view.has_crew:
        return session.public_view, False
    view = session.view
    if view.is_over or not view.shares_device:
        return view, False
    if view.covered or visit.uncovered != (view.id, view.side):
        visit.uncovered = None
        return session.public_view, True
    return view, False


def _step(view: MatchView, is_active: bool) -> str:
    if not is_active:
        return "over" if view.is_over else "wait"
    return "fire" if view.phase is Phase.BATTLE else "place"


def _result(words: GameWords) -> list[str]:
    if not words.view.is_over:
        return []
    outcome = words.outcome() if words.view.side is None else words.own_outcome()
    return lines(outcome, *words.standing, words.career_line()).split("\n")


def _is_won(view: MatchView) -> bool:
    """Whether whoever is at the page has won. On a shared device, one of them has."""
    return view.shares_device or view.winner == view.side


def _clock(words: GameWords, now: datetime) -> Json | None:
    """Return a countdown to any deadline or next fleet, and otherwise the battle's time so far."""
    view = words.view
    if words.next_fleet_at:
        seconds = ceil((words.next_fleet_at - now).total_seconds())
        return {"seconds": seconds, "rate": -1, "label": _("Next fleet in")}
    if view.is_over:
        return {"seconds": view.seconds, "rate": 0} if view.started_at else None
    if view.is_ahead or (view.has_own_places and view.phase is Phase.OFFERED):
        return None  # Any clock is the opponent's.
    if view.pace or PlayerAction.JOIN in view.actions:
        return {"seconds": round((view.timer.deadline - now).total_seconds()), "rate": -1}
    if view.started_at is None:
        return None
    return {"seconds": round((now - view.started_at).total_seconds()), "rate": 1}


def _audience_offers(visit: Visit, view: MatchView) -> list[Offer]:
    if view.is_over or view.side is None or not (visit.channel and (label := audience_label(view))):
        return []
    return [Offer("audience", label, {"game": view.id, "is_public": view.is_private})]


def _buttons(words: GameWords) -> list[Json]:
    """Lay out a game's offers. Review comes last, and an ending has one main button, or Menu."""
    view = words.view
    offers = words.spectator_offers() if view.side is None else words.offers()
    buttons = buttons_for(sorted(offers, key=lambda offer: offer.verb == "review"))
    main = [one for one in buttons if one["is_main"] and view.is_over]
    for lesser in main[1:]:
        lesser["is_main"] = False
    if view.is_over and not view.series_id and not main:
        buttons += buttons_for([menu_offer(Tone.MAIN)])
    return buttons
