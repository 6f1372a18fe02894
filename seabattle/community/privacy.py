"""Deleting a member's data, and data that is no longer needed."""

from collections.abc import Set
from contextlib import suppress
from datetime import timedelta

from seabattle.community.hunts import hunt_posts, hunting
from seabattle.model import Ending, Listing, Phase
from seabattle.model.refusals import Outdated
from seabattle.modes import find_mode
from seabattle.sessions import lobby, matches, puzzles
from seabattle.sessions.context import Context
from seabattle.storage import (
    champion_roles,
    corrections,
    current_games,
    dailies,
    games,
    hunters,
    passes,
    personal,
    posts,
    servers,
    tournaments,
    traces,
)
from seabattle.times.days import oldest_playable

KEEP_AFTER_LEAVING = timedelta(days=30)
"""How long a server's data is kept after the bot leaves: long enough to undo a kick."""
KEEP_WITHOUT_BOT = timedelta(days=365)
"""How long an idle server with no bot user is kept. Discord never says that one removed the app."""


BOARDS_EDITED = timedelta(days=30)
"""How far back a member's name is taken off finished boards."""

KEEP_UNPLAYED = timedelta(days=1)
"""How long a challenge that nobody accepted is kept, for its Try again button."""

_TRIES = 10


async def unfinished_own_games(context: Context, user_id: int) -> list[Listing]:
    """The member's open games with no opponent. `erase` deletes these, but not their boards."""
    listings = await lobby.open_games(context, user_id)
    return [one for one in listings if not find_mode(one.mode).has_opponent]


async def erase(context: Context, user_id: int) -> None:
    """Delete a member's data. Their unfinished duels are resigned, and all duels anonymised."""
    for _ in range(_TRIES):
        with suppress(Outdated):  # An opponent fired at that moment, through another process.
            return await _erase(context, user_id)
    raise Outdated


async def note_presence(context: Context, guild_id: int, *, present: bool) -> None:
    async with context.database.write() as connection:
        await servers.set_left(connection, guild_id, None if present else context.now())


async def tidy(context: Context, joined: Set[int] | None) -> None:
    """Delete data that is no longer needed. `joined` is the bot's servers, if they are known."""
    now = context.now()
    async with context.database.write() as connection:
        await dailies.forget_spent(connection, oldest_playable(now))
        await hunters.forget_spent(connection)
        await current_games.forget_finished(connection)
        await traces.forget_spent(connection, now)
        await personal.forget_unplayed(connection, now - KEEP_UNPLAYED)
        await posts.forget_erased(connection)
        await passes.forget_expired(connection, now)
        departures = await servers.departures(connection, context.uptime.serving)
    await context.uptime.forget_old_outages(context.database, now)
    if joined is None:
        return
    for guild_id, left_at in departures.items():
        if (guild_id in joined) != (left_at is None):
            # The bot was added or removed while it was down.
            await note_presence(context, guild_id, present=guild_id in joined)
        elif left_at and now - left_at >= KEEP_AFTER_LEAVING:
            async with context.database.write() as connection:
                if now - left_at >= KEEP_WITHOUT_BOT or not await servers.is_without_bot(
                    connection, guild_id
                ):
                    await personal.erase_server(connection, guild_id)


async def _erase(context: Context, user_id: int) -> None:
    now = context.now()
    since = oldest_playable(now)
    listings = await lobby.open_games(context, user_id)
    duels = [one for one in listings if find_mode(one.mode).has_opponent]
    involved = {user_id, *(player for one in duels for player in (one.player_0, one.player_1))}
    async with context.database.write(filter(None, involved)) as connection:
        for listing in await games.open_of(connection, user_id):
            if find_mode(listing.mode).has_opponent and (
                duel := await lobby.readable(context, connection, listing.id)
            ):
                ending = Ending.VOIDED if duel.phase is Phase.OFFERED else Ending.RESIGNED
                after = matches.ended(duel, ending, 1 - matches.side_of(duel, user_id), now)
                await matches.commit_in(context, connection, duel, after)
        for day in await personal.days_attempted(connection, user_id, since):
            await dailies.mark_spent(connection, day, puzzles.spent_mark(context, day, user_id))
        await corrections.of_member(connection, user_id, now)
        await hunting.mark_spent(context, connection, user_id)
        await hunt_posts.refresh_all_of(context, connection, user_id)
        await tournaments.wake_all_naming(connection, user_id, now)
        for holder in await champion_roles.holders(connection, user_id=user_id):
            await champion_roles.request_check(connection, holder.guild_id, now)
        await personal.leave_traces(connection, user_id, now)
        await personal.request_edits(connection, user_id, now - BOARDS_EDITED, now)
        await personal.erase_member(connection, user_id)
    context.languages.pop(user_id, None)
    context.current_games.pop(user_id, None)
