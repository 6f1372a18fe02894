"""Moving a tournament on. Each step follows from the stored rows, and is safe to repeat."""

import logging
from dataclasses import replace
from datetime import timedelta

from seabattle.community import server_choices
from seabattle.community.tournaments import records, sign_up
from seabattle.model import Mode, Notice, Pace, Seat, Terms, UnreadableGame
from seabattle.model.brackets import Pairing
from seabattle.model.failures import HeldUp
from seabattle.model.posts import PostKey, PostKind
from seabattle.model.refusals import Outdated
from seabattle.model.tournaments import Stage, Tournament
from seabattle.sessions import challenges, holding, lobby, matches
from seabattle.sessions.context import Context
from seabattle.storage import due, games, posts, tournaments

log = logging.getLogger(__name__)

LOOK_IN_EVERY = {Pace.LIVE: timedelta(minutes=5), Pace.DAILY: timedelta(minutes=30)}
"""How often to check a quiet tournament, since Discord does not report a deleted post."""
MOST_WITH_BOARDS = 8
"""In a larger tournament with no threads, only the last four players get public boards."""
_LAST_FOUR = 4
RETRY_BLOCKED, LONGEST_BLOCKED = timedelta(seconds=20), timedelta(days=1)
"""Looking again asks nothing of Discord: the posts and boards that failed pace their own retries.
"""


async def advance_tournament(context: Context, tournament_id: int) -> None:
    """Do whatever is due: record results, close sign-up, start games, and tell the channel."""
    seen, venue = await records.load(context, tournament_id), context.venue
    if context.uptime.is_in_doubt(seen.place.guild_id, context.now()):
        return
    is_gone = await venue.is_stranded(seen.place)
    may_post = not is_gone and await venue.may_post(seen.place)
    if is_gone or _has_waited_too_long(context, seen):
        await strand(context, tournament_id)
    elif may_post:
        await sign_up.close_if_due(context, seen)
    tournament = await record_results(context, tournament_id)
    is_shown = await _show_post(context, tournament, tournament.post_key())
    if not tournament.is_open:
        await strand(context, tournament_id)  # Voids any game that is left.
    if tournament.owes_news and not is_gone:
        await _show_post(context, tournament, tournament.post_key(PostKind.TOURNAMENT_NEWS))
    started = await _start_games(context, tournament) if may_post else None
    if tournament.is_open and (started is None or not (is_shown or started)):
        await wait_for_permission(context, seen)
    else:
        await schedule_next_check(context, seen, tournament)


async def record_results(context: Context, tournament_id: int) -> Tournament:
    """Put every ended game and every walkover into the bracket, and return it as it then is."""
    await _void_unreadable_games(context, await records.load(context, tournament_id))
    async with context.database.write() as connection:
        return await records.settle(context, connection, tournament_id)


def waiting_for_games(tournament: Tournament) -> list[Pairing]:
    if tournament.stage is not Stage.RUNNING:
        return []
    return [one for one in tournament.bracket.playable if one.spot not in tournament.fixtures]


async def start_game(
    context: Context, seen: Tournament, pairing: Pairing, *, quiet: bool = False
) -> int | None:
    """Store a pairing's game and return its id, or None if the pairing no longer needs one."""
    players = [seen.by_seed[seed].member for seed in pairing.players]
    seats, terms = (Seat(*players[0]), Seat(*players[1])), Terms(seen.rules, seen.pace, rated=True)
    duel = challenges.duel_between(context, seats, seen.place, terms, context.rng.randrange(2))
    new = replace(duel, mode=Mode.TOURNAMENT, tournament_id=seen.id, round_of=pairing.spot.round_of)
    async with context.database.write(new.players) as connection:
        tournament = await records.load_in(connection, seen.id)
        are_both_in = all(map(tournament.is_in, pairing.players))
        if not (are_both_in and pairing in waiting_for_games(tournament)):
            return None
        new = matches.opened(replace(new, quiet=quiet), context.now())
        new = replace(new, notice=None if quiet else Notice.BEGUN)
        match_id = (await matches.add(context, connection, new)).id
        if not await tournaments.add_game(connection, tournament, pairing.spot, match_id):
            raise Outdated
        return match_id


async def strand(context: Context, tournament_id: int) -> None:
    """Call off a tournament that has no channel left to be played in. A won final stands."""
    async with context.database.write() as connection:
        await records.cut_short(context, connection, tournament_id, Stage.STRANDED)


async def wait_for_permission(context: Context, tournament: Tournament) -> bool:
    """Put a tournament off while its channel takes no posts. False after a day of that."""
    now = context.now()
    since = tournament.blocked_since or now
    async with context.database.write() as connection:
        await tournaments.note(connection, tournament.id, blocked_since=since)
        await tournaments.schedule_next_check(connection, tournament, now + RETRY_BLOCKED, now)
    return not _has_waited_too_long(context, tournament)


async def schedule_next_check(context: Context, seen: Tournament, tournament: Tournament) -> None:
    """Set when a tournament next needs attention. `seen` is how it stood before this work."""
    now = context.now()
    until = now + LOOK_IN_EVERY[tournament.pace]
    if tournament.stage is Stage.SIGN_UP:
        # `closes_at` can be past, since sign-up stays open after a clock jump.
        until = min(until, tournament.closes_at if tournament.closes_at > now else now + due.LEASE)
    async with context.database.write() as connection:
        await tournaments.note(connection, seen.id, blocked_since=None)
        await tournaments.note_change(connection, seen.id)
        await tournaments.schedule_next_check(
            connection, seen, until if tournament.is_open else None, now
        )


async def _void_unreadable_games(context: Context, tournament: Tournament) -> None:
    """Void games that cannot be read. They would never end, so the bracket would wait for ever."""
    for match_id in tournament.open_game_ids:
        try:
            await games.fetch(context.database, match_id)
        except UnreadableGame:
            async with context.database.write() as connection:
                await lobby.readable(context, connection, match_id)


def _has_waited_too_long(context: Context, tournament: Tournament) -> bool:
    waited = context.now() - (tournament.blocked_since or context.now())
    return waited >= LONGEST_BLOCKED and context.uptime.clock.trusts_the_date


async def _show_post(context: Context, tournament: Tournament, key: PostKey) -> bool:
    """Have a post sent or edited, and say whether it was.

    One that is failing keeps its own pace.
    """
    async with context.database.write() as connection:
        post = await posts.load(connection, key)
        if post and post.failing_since and tournament.blocked_since and tournament.is_open:
            return False
        await posts.put(connection, key, tournament.place, refresh_at=context.now() + due.LEASE)
    try:
        await context.venue.show_post(key)
    except HeldUp:
        return False
    return True


async def _start_games(context: Context, tournament: Tournament) -> int | None:
    """Start the games that are ready, and return how many, or None if a board is held up.

    Each waits for the last one's board: a channel takes only a few messages a second, and no
    game's timer may run before it is shown.
    """
    needs_boards, started = context.venue.has_boards, 0
    under_way = (one for one in tournament.fixtures.values() if one.ending is None)
    if needs_boards and tournament.is_open and any(one.lacks_its_board for one in under_way):
        return None
    if round_of := await _quiet_round(context, tournament):
        return await _start_quiet_round(context, tournament, round_of)
    for pairing in waiting_for_games(tournament):
        if match_id := await start_game(context, tournament, pairing):
            if (await holding.show(context, match_id)).message_id is None and needs_boards:
                return None
            started += 1
    return started


async def _quiet_round(context: Context, tournament: Tournament) -> int | None:
    """The round that is being played, if its games get no boards."""
    if tournament.stage is not Stage.RUNNING or tournament.size <= MOST_WITH_BOARDS:
        return None
    round_of = tournament.bracket.playable[0].spot.round_of
    has_threads = (await server_choices.of(context, tournament.place.guild_id)).duel_threads
    return round_of if round_of > _LAST_FOUR and not has_threads else None


async def _start_quiet_round(context: Context, tournament: Tournament, round_of: int) -> int | None:
    """Call a round's players in one message, and only then start their games and their clocks."""
    waiting = [one for one in waiting_for_games(tournament) if one.spot.round_of == round_of]
    if not waiting:
        return 0
    key = tournament.round_key(round_of)
    if not await _show_post(context, tournament, key):
        return None
    return sum([bool(await start_game(context, tournament, one, quiet=True)) for one in waiting])
