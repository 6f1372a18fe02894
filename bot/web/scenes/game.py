"""A game at any stage, for one of its players or for someone who is watching."""

from datetime import datetime

from seabattle.language import _, ngettext
from seabattle.model import Ending, MatchView, Phase, PlayerAction
from seabattle.sessions import watching
from seabattle.sessions.session import Session

from ...words.narrator import Narrator
from ...words.narrators import narrate
from ...words.terms import dotted, lines, rules_text
from .parts import MENU, Json, Scene, Visit, button, number_of, rules_data, waters_data


async def game_scene(visit: Visit, session: Session) -> Scene:
    view, is_covered = view_for_page(visit, session)
    narrator, board = narrate(view), view.board
    is_player = view.side is not None or is_covered
    # Under the cover the grids stay as the player who has just fired had them.
    own = (board.moves[-1].side if board.moves else 0) if is_covered else view.side or 0
    names = [side.name for side in narrator.sides()]
    if is_player:
        names[own], names[1 - own] = _("Your fleet"), _("Enemy waters")
    captions = names if board.is_hunt else [narrator.raw_name(side) for side in (0, 1)]
    is_active = view.side is not None and view.side in view.awaited
    standing = await narrator.standing(visit.context, session) if view.is_over and is_player else []
    versions, next_id = {view.id: view.version}, view.rematch_id
    if view.is_over and is_player and view.series_id:
        versions[view.series_id] = await watching.version_of(visit.context, view.series_id)
        next_id = await watching.game_in(visit.context, view.series_id, visit.member.id)
    data = {
        "type": "game",
        "id": view.id,
        "title": narrator.title(),
        "details": dotted(rules_text(view.rules), *narrator.details()),
        "rules": rules_data(view.rules),
        "own": own,
        "is_watching": not is_player,
        "is_hunt": board.is_hunt,
        "waters": [waters_data(*each) for each in zip(board.charts, names, captions, strict=True)],
        "gunners": [move.side for move in board.moves],
        "step": _step(view, is_active),
        "turn": view.side_to_fire if view.phase is Phase.BATTLE else None,
        "due": view.shots_due if view.phase is Phase.BATTLE else 0,
        "picks": [number_of(square, view.rules.size) for square in view.visible_picks],
        "draft": view.seats[own].draft if is_active else 0,
        "clock": _clock(view, visit.context.now()),
        "prompt": _prompt(narrator, is_active, is_covered),
        "result": lines(narrator.outcome(), *standing).split("\n") if view.is_over else [],
        "is_won": None if view.winner is None or not is_player else view.winner == own,
        "buttons": _ending_buttons(narrator, next_id)
        if view.is_over
        else _buttons(narrator, is_covered),
        "next": watching.game_subject(next_id) if next_id and is_player else None,
    }
    return Scene(watching.game_subject(view.id), data, versions)


def view_for_page(visit: Visit, session: Session) -> tuple[MatchView, bool]:
    """The view that this page may show, and whether it is under a shared device's cover.

    Any other page stays covered, since the other player could be looking at it.
    """
    if visit.member.id not in session.players:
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
    return "place" if view.phase is Phase.SETUP else "fire"


def _clock(view: MatchView, now: datetime) -> Json | None:
    """The time left where a deadline presses, and otherwise the time that the battle has taken."""
    if view.is_over:
        return {"seconds": view.seconds, "rate": 0} if view.started_at else None
    if view.pace or PlayerAction.JOIN in view.actions:
        return {"seconds": round((view.timer.deadline - now).total_seconds()), "rate": -1}
    if view.started_at is None:
        return None
    return {"seconds": round((now - view.started_at).total_seconds()), "rate": 1}


def _prompt(narrator: Narrator, is_active: bool, is_covered: bool) -> str:
    view = narrator.view
    if view.is_over:
        if view.rematch_side is None or view.rematch_id:
            return ""
        return _("{name} wants a rematch.", name=narrator.name(view.rematch_side))
    if is_covered:
        return _("Pass the device to {name}", name=narrator.name(view.awaited[0]))
    if view.phase is Phase.OFFERED:
        return _("Waiting for an answer.") if view.side != 1 else _("You are challenged!")
    if view.phase is Phase.SETUP:
        if is_active:
            return _("Drag a ship to move it, and tap it to turn it.")
        if view.side is None:
            return _("Fleets are being placed.")
        return _("Your fleet is ready. Waiting for your opponent's.")
    if not is_active:
        return _("**{name} to fire**.", name=narrator.name(view.side_to_fire))
    if view.rules.salvo:
        return ngettext(
            "🎯 Pick {count} square, then **Fire salvo**.",
            "🎯 Pick {count} squares, then **Fire salvo**.",
            view.shots_due,
        )
    if view.is_mid_turn and not view.board.is_hunt:
        return _("A hit keeps the turn: fire again!")
    return _("It is your turn.") if view.shots_by(view.own_side) else _("Tap a square to fire.")


def _buttons(narrator: Narrator, is_covered: bool) -> list[Json]:
    view, game = narrator.view, narrator.view.id
    if is_covered:
        label = _("I'm {name}", name=narrator.name(side := view.awaited[0]))
        return [button(label, "uncover", is_main=True, game=game, side=side)]
    if view.side is None:
        return _to_the_table(view)
    if view.phase is Phase.OFFERED:
        accept = button(_("Accept"), "accept", is_main=True, game=game)
        call_off = button(_("Decline") if view.side else _("Withdraw"), "call-off", game=game)
        return [accept, call_off] if view.side else [call_off]
    buttons = []
    if PlayerAction.HINT in view.actions and view.phase is Phase.BATTLE:
        buttons.append(button(_("Hint"), "hint", game=game))
    if PlayerAction.RESIGN in view.actions:
        ask = f"{_('Resign this game?')} {narrator.cost_of_resigning()}"
        buttons.append(button(_("Resign"), "resign", ask=ask, game=game, seen=view.shots_fired))
    return buttons


def _ending_buttons(narrator: Narrator, next_id: int | None) -> list[Json]:
    view, game, buttons = narrator.view, narrator.view.id, []
    if next_id and view.side is not None:
        subject = watching.game_subject(next_id)
        buttons.append(button(_("Next game"), "open", is_main=True, subject=subject))
    elif view.side is not None and _may_rematch(view):
        buttons.append(button(_("Rematch"), "rematch", is_main=True, game=game))
        if level := narrator.next_level:
            label = _("Next level: {level}", level=level.label)
            buttons.append(button(label, "rematch", game=game, level=level))
    if view.event_id and view.side is not None and not next_id:
        was_late = view.ending is Ending.TIMEOUT and view.winner != view.side
        label, do = (_("Join"), "join") if was_late else (_("Pause"), "pause")
        buttons.append(button(label, do, is_main=was_late, arena=view.event_id))
    buttons += _to_the_table(view)
    if view.winner is not None and view.shots_fired:
        buttons.append(button(_("Review"), "open", subject=f"r{game}"))
    has_main = view.series_id or any(one["is_main"] for one in buttons)
    return (
        buttons if has_main else [*buttons, button(_("Menu"), "open", is_main=True, subject=MENU)]
    )


def _to_the_table(view: MatchView) -> list[Json]:
    if view.event_id:
        return [button(_("Standings"), "open", subject=watching.event_subject(view.event_id))]
    if view.tournament_id:
        return [
            button(_("Bracket"), "open", subject=watching.tournament_subject(view.tournament_id))
        ]
    return []


def _may_rematch(view: MatchView) -> bool:
    if PlayerAction.OFFER_REMATCH in view.actions:
        return view.shots_fired > 0
    return PlayerAction.START_ALONE in view.actions
