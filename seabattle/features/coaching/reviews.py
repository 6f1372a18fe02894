"""Reviewing a finished game: who may see which side's review, and what it says."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from cachetools import LRUCache

from seabattle.ai import review_shots
from seabattle.ai.review import Review
from seabattle.ai.review.lessons import Lesson
from seabattle.ai.simulation import mean_shots
from seabattle.engine import Chart, Level
from seabattle.features.coaching import accuracy
from seabattle.features.computer.nemesis import lesson_after
from seabattle.language import current_language, phrase
from seabattle.members import preferences
from seabattle.model import MatchView, Member, Place
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow, NotYours
from seabattle.play import matches
from seabattle.play.matches import view_of
from seabattle.play.mode import find_mode
from seabattle.runtime.context import Context, PerContext

EXPERT_SEEDS = 4
_LATEST = PerContext[LRUCache[Hashable, "Report"]](lambda: LRUCache(8))
"""The latest reviews, so that turning a page does not work one out again."""


class Report(NamedTuple):
    chart: Chart
    review: Review
    lesson: Lesson | None = None
    """What Nemesis has learnt, after a game against it. Only the player may see this."""


class Access(NamedTuple):
    view: MatchView
    """The view of the side under review, with the reader's own setting for text mode."""
    is_own: bool
    other_side: int | None
    """The other side, if the reader may review that too."""


async def open_review(
    context: Context,
    match_id: int,
    member: Member,
    side: int | None = None,
    place: Place | None = None,
) -> tuple[Access, Report]:
    """Review a finished game for a member. It changes nothing in the game, so it takes no lock.

    `side` chooses between the players, where the member may review either.
    """
    match = await matches.load(context, match_id)
    access = await admit(context, match, member.id, place, side)
    key = match.id, access.view.own_side, match.version, current_language().code
    if (report := _LATEST.of(context).get(key)) is None:
        _LATEST.of(context)[key] = report = await review(context, match, access.view.own_side)
    return access, report


async def admit(
    context: Context, match: Match, user_id: int, place: Place | None, asked: int | None
) -> Access:
    """Choose the side that a member gets to review, or refuse them.

    Somebody who did not play must be in the channel where the game was shown.
    """
    mode, is_player = find_mode(match.mode), user_id in match.players
    is_open = match.winner is not None and mode.is_open_to_spectators(match)
    if not is_player and not (is_open and match.place == place):
        matches.side_of(match, user_id)  # Refuses, as for any game of someone else's.
    allowed = [side for side in (0, 1) if match.seats[side].user_id == user_id]
    async with context.database.read() as connection:
        reader = await preferences.load(connection, user_id)
        for side, seat in enumerate(match.seats if is_open else ()):
            if seat.user_id and (await preferences.load(connection, seat.user_id)).listed:
                allowed.append(side)
    with_shots = [side for side in (0, 1) if side in allowed and match.shots_by(side)]

    if is_open and asked is not None:
        side = asked
    elif is_player:
        side = mode.side_to_review(match, matches.side_of(match, user_id), asked)
        if with_shots and not match.shots_by(side):
            side = with_shots[0]
    else:
        side = min(with_shots or (0, 1), key=lambda one: one != match.winner)
    seat = match.seats[side]
    if seat.user_id != user_id and side not in with_shots:
        raise NotYours(phrase("That player keeps their reviews private, or fired no shot."))
    view = view_of(match.with_seat(side, replace(seat, preferences=reader)), side)
    return Access(view, seat.user_id == user_id, 1 - side if 1 - side in with_shots else None)


async def review(context: Context, match: Match, side: int) -> Report:
    chart = match.game.target_of(side)
    if not match.is_over:
        raise NotNow(phrase("A game can be reviewed once it is over. Finish it first."))
    if match.winner is None or not chart.shots:
        raise NotNow(
            phrase("That game has no result, or no shots of yours, to review."),
            next_step=NextStep.NEW_GAME,
        )
    salvos = match.game.spectator_view().salvos_of(side)
    pause_for_turns = context.turn_workers.pause_if_busy
    reviewed = await context.analysis_workers.run(review_shots, chart, salvos, pause_for_turns)
    await accuracy.keep(context, match, side, reviewed)
    return Report(chart, reviewed, await lesson_after(context, match))


async def expert_shots(context: Context, access: Access) -> float:
    """The mean number of shots that Expert needs for the fleet that a review's player hunted.

    It costs as much as the review does, so it is worked out only for the screen that shows it.
    """
    match, pause = await matches.load(context, access.view.id), context.turn_workers.pause_if_busy
    async with context.database.read() as connection:
        par = await find_mode(match.mode).par(connection, match)
    return par or await context.analysis_workers.run(_hunt, match, access.view.own_side, pause)


def _hunt(match: Match, side: int, checkpoint: Callable[[], None]) -> float:
    fleet, shots = match.game.fleets[1 - side], []
    for n in range(EXPERT_SEEDS):
        checkpoint()
        shots.append(mean_shots(Level.EXPERT, match.rules, fleet, [f"{match.seed}:review:{n}"]))
    return fmean(shots)
