"""What members do with a tournament, beyond what every event allows."""

from datetime import timedelta

from seabattle.db.database import Connection
from seabattle.engine import Rules
from seabattle.features.events import event_members, events, joining, lifecycle, opening
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.kind import KINDS
from seabattle.features.events.tournament import TOURNAMENT, tournaments
from seabattle.features.events.tournament.tournament import FEWEST_ENTRANTS, Tournament
from seabattle.language import phrase, plural_phrase
from seabattle.model import Member, Pace, Place
from seabattle.model.refusals import NotNow
from seabattle.runtime.context import Context

LAPSES_AFTER = {Pace.LIVE: timedelta(days=1), Pace.DAILY: timedelta(days=7)}


async def create(
    context: Context,
    organiser: Member,
    place: Place,
    rules: Rules,
    pace: Pace,
    starts: str | None,
    *,
    unanswered: bool = False,
) -> tuple[Event, bool]:
    """Open a tournament for sign-up, and say whether it is new. `starts` is as it was typed.

    While it is `unanswered`, until `note_answered`, the same request again gives the same one.
    """
    lapses_at = context.now() + LAPSES_AFTER[pace]
    at = await opening.start_time(context, place, starts) if starts else lapses_at
    timing = {"starts_at": at, "starts_itself": bool(starts)}
    new = opening.plan(context, TOURNAMENT, place, rules, pace=pace, **timing)
    async with opening.transaction(context, new, organiser) as connection:
        if earlier_id := await _unanswered(context, connection, organiser.id, new):
            await events.note(connection, earlier_id, **timing)
            await events.wake(connection, earlier_id, context.now())
            return await events.load_in(context, connection, earlier_id), False
        await tournaments.note(connection, new, unanswered=unanswered)
        return await opening.add(context, connection, new, organiser), True


async def note_answered(context: Context, event: Event) -> None:
    async with context.database.write() as connection:
        await tournaments.note(connection, event, unanswered=None)


async def leave(context: Context, tournament_id: int, user_id: int) -> None:
    """Take a member off the sign-up. Once it has started, they must `withdraw` instead."""
    async with joining.changing(context, tournament_id, user_id, TOURNAMENT) as (connection, event):
        require_entrant(await tournaments.load_in(context, connection, event.id), user_id)
        require_sign_up(event)
        await event_members.unenrol(connection, event.id, user_id)


async def remove(
    context: Context, tournament_id: int, user_id: int, entrant_id: int, *, is_manager: bool
) -> None:
    """Take someone else off the sign-up, as its organiser or a manager."""
    async with joining.changing(context, tournament_id, user_id, TOURNAMENT) as (connection, event):
        await joining.require_in_charge(connection, event, user_id, is_manager=is_manager)
        require_sign_up(event)
        await event_members.unenrol(connection, event.id, entrant_id)


async def withdraw(context: Context, tournament_id: int, user_id: int) -> None:
    """Take a player out of a tournament under way. Any game that they are in is resigned."""
    require_entrant(await tournaments.load(context, tournament_id), user_id)
    await joining.leave(context, tournament_id, user_id)


async def start(context: Context, tournament_id: int, user_id: int, *, is_manager: bool) -> None:
    seen = await tournaments.load(context, tournament_id)
    require_in_charge(seen, user_id, is_manager=is_manager)
    require_sign_up(seen)
    await lifecycle.drop_leavers(context, seen)
    async with joining.changing(context, tournament_id, user_id) as (connection, event):
        require_sign_up(event)
        if (
            lacking := FEWEST_ENTRANTS - await event_members.count_joined(connection, event.id)
        ) > 0:
            raise NotNow(
                plural_phrase(
                    "A tournament needs {count} more player. Wait for them to join.",
                    "A tournament needs {count} more players. Wait for them to join.",
                    lacking,
                )
            )
        await lifecycle.start(context, connection, event)


def require_in_charge(tournament: Tournament, user_id: int, *, is_manager: bool) -> None:
    if not (is_manager or (tournament.organiser and tournament.organiser.id == user_id)):
        raise joining.NotInCharge


def require_entrant(tournament: Tournament, user_id: int) -> None:
    if (entrant := tournament.entrant(user_id)) is None or entrant.has_left:
        raise NotNow(phrase("You aren't in this tournament."))


def require_open(event: Event) -> None:
    KINDS[TOURNAMENT].require_open(event)


def require_sign_up(event: Event) -> None:
    require_open(event)
    if event.stage is Stage.RUNNING:
        raise NotNow(phrase("This tournament has started already."))


async def _unanswered(
    context: Context, connection: Connection, user_id: int, new: Event
) -> int | None:
    """The sign-up that a member has just asked for once already, if they may not know that."""
    for one in await opening.organised_by(connection, TOURNAMENT, user_id, new.place):
        if (one.stage, one.place, one.rules, one.pace) == (
            new.stage,
            new.place,
            new.rules,
            new.pace,
        ):
            earlier = await tournaments.load_in(context, connection, one.id)
            if earlier.unanswered and earlier.organiser:
                return one.id
    return None
