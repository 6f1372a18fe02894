"""An open hunt's life: opening it, giving each member their one go, and closing it.

Every change to a hunt locks its id, so that nobody can join one while it is closing.
"""

import hmac
import logging
from dataclasses import replace
from datetime import timedelta

from seabattle.engine import Fleet, Rules, RuleSet, random_fleet, rules_for
from seabattle.language import current_language, phrase, plural_phrase
from seabattle.model import Member, Mode, Place, PlaceKind, Seat, Timer
from seabattle.model.hunts import NO_POST, Hunt, Starter
from seabattle.model.refusals import LimitReached, NextStep, NoGame, NotNow, NotYours
from seabattle.modes.hunt import BATCH_EDITS
from seabattle.sessions import matches
from seabattle.sessions.channel_policy import channels_instead
from seabattle.sessions.context import Context
from seabattle.storage import hunters, hunts, players, traces
from seabattle.storage.database import Connection
from seabattle.storage.traces import Trace

log = logging.getLogger(__name__)

MAX_OPEN_HUNTS = 3
"""The most that one member may have open in each channel. A lost channel then blocks no other."""
LOOK_FOR_POST_AFTER = timedelta(seconds=40)
"""If a new hunt's post is not on record by then, its channel is searched for it."""

_FIRST_ID = 2**61


def new_id(context: Context) -> int:
    """A new hunt's id. It is random, so that no old post leads to a new hunt, even after a restore.

    It is far above any game's id, so hunts and games can share a table of locks.
    """
    return _FIRST_ID + context.rng.randrange(_FIRST_ID)


async def start(
    context: Context, member: Member, place: Place, rule_set: RuleSet, minutes: int
) -> int:
    """Open a hunt for a random fleet, and return its id."""
    await require_place(context, place, is_hand_placed=False)
    rules = rules_for(rule_set)
    starter = Starter(new_id(context), member.id, place.guild_id, member.name, minutes)
    async with context.database.write([member.id]) as connection:
        await open_in(context, connection, starter, place, rules, random_fleet(rules, context.rng))
    return starter.hunt_id


async def open_in(
    context: Context,
    connection: Connection,
    starter: Starter,
    place: Place,
    rules: Rules,
    fleet: Fleet,
) -> None:
    now = context.now()
    await require_room(connection, starter, place)
    deadline = now + timedelta(minutes=starter.minutes)
    is_hand_placed = starter.game_id is not None
    timer = Timer(now, deadline, deadline)
    hunt = Hunt(
        starter.hunt_id,
        place,
        rules,
        is_hand_placed,
        starter.minutes,
        now,
        timer,
        current_language().code,
    )
    await hunts.put(connection, hunt, fleet, refresh_at=now + LOOK_FOR_POST_AFTER)
    await hunters.put_starter(connection, starter)
    await players.remember_in(connection, place, Member(starter.user_id, starter.name))
    log.info("hunt %d: open, %s, for %d minutes", hunt.id, rules.rule_set, starter.minutes)


async def require_place(context: Context, place: Place, *, is_hand_placed: bool) -> None:
    if is_hand_placed and place.kind is PlaceKind.BOT_DM:
        raise NotNow(phrase("Nobody here could hunt your fleet. Hide it in a server or a chat."))
    if channels := await channels_instead(context, place):
        raise NotNow(
            phrase("In this server, hunts are posted in {channels}. Go there.", channels=channels)
        )


async def require_room(connection: Connection, starter: Starter, place: Place) -> None:
    started = await _open_hunts_of(connection, starter.user_id, place)
    if len(set(started) - {starter.hunt_id}) >= MAX_OPEN_HUNTS:
        raise LimitReached(
            plural_phrase(
                "You have {count} hunt open here, which is the limit. Wait until it closes.",
                "You have {count} hunts open here, which is the limit. Wait until one closes.",
                MAX_OPEN_HUNTS,
            )
        )


async def filling_the_limit(context: Context, user_id: int, place: Place) -> list[int]:
    """A member's open hunts in a channel, if they leave no room for another."""
    async with context.database.read() as connection:
        started = await _open_hunts_of(connection, user_id, place)
    return started if len(started) >= MAX_OPEN_HUNTS else []


async def load(context: Context, hunt_id: int) -> Hunt:
    async with context.database.read() as connection:
        return await load_in(context, connection, hunt_id)


async def load_in(context: Context, connection: Connection, hunt_id: int) -> Hunt:
    """Load a hunt, with its deadline put off for any outages."""
    hunt = await hunts.load(connection, hunt_id)
    if hunt is None:
        raise NoGame(phrase("That hunt is no longer stored."), next_step=NextStep.HUNT)
    if hunt.is_closed:
        return hunt
    outages = context.uptime.outages_for(hunt.place.guild_id, context.now())
    return replace(hunt, timer=hunt.timer.extended_for(outages))


async def join(context: Context, hunt_id: int, member: Member) -> int:
    """Begin or resume a member's attempt at a hunt, and return that game's id."""
    async with context.database.write([member.id, hunt_id]) as connection:
        hunt = await load_in(context, connection, hunt_id)
        game_id = await hunters.go_of(connection, hunt_id, member.id)
        if game_id is None:
            await _require_may_join(context, connection, hunt, member.id)
            game_id = await _begin_attempt(context, connection, hunt, member)
        await hunters.put(connection, hunt, member, game_id)
        await players.remember_in(connection, hunt.place, member)
    return game_id


async def _require_may_join(
    context: Context, connection: Connection, hunt: Hunt, user_id: int
) -> None:
    if hunt.is_closed or context.now() >= hunt.timer.deadline:
        raise NotNow(phrase("Time is up for this hunt."), next_step=NextStep.HUNT)
    starter = await hunters.starter_of(connection, hunt.id)
    if hunt.is_hand_placed and starter and starter.user_id == user_id:
        raise NotYours(phrase("You hid this fleet, so you can't hunt it. Watch the others try!"))
    if await hunters.is_spent(connection, hunt.id, _spent_mark(context, hunt.id, user_id)):
        raise NotNow(
            phrase("You hunted or hid this fleet before deleting your data."),
            next_step=NextStep.HUNT,
        )


async def _begin_attempt(
    context: Context, connection: Connection, hunt: Hunt, member: Member
) -> int:
    now, fleet = context.now(), await hunts.fleet_of(connection, hunt)
    seats = (Seat(*member), Seat())
    attempt = matches.dealt(context, Mode.HUNT, hunt.place, hunt.rules, seats, fleets=((), fleet))
    attempt = matches.in_battle(
        replace(attempt, timer=replace(hunt.timer, wake_at=hunt.timer.deadline)), now
    )
    await hunts.request_refresh(connection, [hunt.id], now + BATCH_EDITS)
    return (await matches.add(context, connection, attempt)).id


async def close_if_due(context: Context, hunt_id: int) -> None:
    """Close a hunt whose time is up, and show that at once."""
    if await wake(context, hunt_id):
        await context.venue.show_post((await load(context, hunt_id)).post_key)


async def wake(context: Context, hunt_id: int) -> bool:
    """Close a hunt, or put its closing off for an outage, and say whether anything changed.

    Nothing changes during a possible outage or after a clock jump. The caller shows the change, or
    else a later edit will.
    """
    uptime = context.uptime
    async with context.database.write([hunt_id]) as connection:
        hunt, now = await load_in(context, connection, hunt_id), context.now()
        is_in_doubt = uptime.is_in_doubt(hunt.place.guild_id, now)
        if hunt.is_closed or is_in_doubt or not uptime.clock.trusts_the_date:
            return False
        if now < hunt.timer.deadline:
            timer = replace(hunt.timer, wake_at=hunt.timer.deadline)
            await hunts.set_timer(connection, hunt_id, timer)
        else:
            await hunts.close(connection, hunt_id, now)
            log.info("hunt %d: closed", hunt_id)
        await hunts.request_refresh(connection, [hunt_id], now + matches.REDRAW_AFTER)
    return True


async def mark_spent(context: Context, connection: Connection, user_id: int) -> None:
    """Bar a member from open hunts whose fleets they know. Call it before erasing their data."""
    for hunt_id in await hunters.hunts_known_to(connection, user_id, only_open=True):
        await hunters.mark_spent(connection, hunt_id, _spent_mark(context, hunt_id, user_id))


def _spent_mark(context: Context, hunt_id: int, user_id: int) -> str:
    return hmac.new(context.secret, f"hunt:{hunt_id}:{user_id}".encode(), "sha256").hexdigest()


async def _open_hunts_of(connection: Connection, user_id: int, place: Place) -> list[int]:
    """A member's open hunts in a channel, with those from before they deleted their data."""
    earlier = await traces.subjects(connection, Trace.HUNT, user_id, place.channel_id)
    loaded = [await hunts.load(connection, hunt_id) for hunt_id in earlier]
    still_open = [
        one.id for one in loaded if one and not one.is_closed and one.message_id != NO_POST
    ]
    return still_open + await hunts.open_started_by(connection, user_id, place)
