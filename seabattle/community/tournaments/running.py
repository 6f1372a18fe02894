"""Moving a tournament on. Each step follows from the stored rows, and is safe to repeat."""

import logging
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from seabattle.community.tournaments import records, sign_up
from seabattle.model import Mode, Notice, Pace, Seat, Terms, UnreadableGame
from seabattle.model.brackets import Pairing
from seabattle.model.failures import HeldUp
from seabattle.model.posts import PostKind
from seabattle.model.refusals import MatchOver, Outdated
from seabattle.model.tournaments import Stage, Tournament
from seabattle.sessions import challenges, holding, lobby, matches
from seabattle.sessions.context import Context
from seabattle.storage import due, games, posts, tournaments

log = logging.getLogger(__name__)

LOOK_IN_EVERY = {Pace.LIVE: timedelta(minutes=5), Pace.DAILY: timedelta(minutes=30)}
"""How often to check a quiet tournament, since Discord does not report a deleted post."""
RETRY_BLOCKED, LONGEST_BLOCKED = timedelta(minutes=1), timedelta(days=1)


async def advance_tournament(context: Context, tournament_id: int) -> None:
    """Do whatever is due: close sign-up, record results, start games, and tell the channel."""
    seen, venue = await records.load(context, tournament_id), context.venue
    if context.uptime.is_in_doubt(seen.place.guild_id, context.now()):
        return
    is_out_of_reach = await venue.is_stranded(seen.place)
    if not (is_out_of_reach or venue.may_post(seen.place)):
        await _void_games_if_ended(context, seen)
        if await wait_for_permission(context, seen):
            return
        is_out_of_reach = True
    if is_out_of_reach:
        await strand(context, tournament_id)
    else:
        await sign_up.close_if_due(context, seen)
    tournament = await record_results(context, tournament_id)
    await _show_post(context, tournament, PostKind.TOURNAMENT)
    await _void_games_if_ended(context, tournament)
    await _start_games(context, tournament)
    if tournament.owes_news and not is_out_of_reach:
        await _show_post(context, tournament, PostKind.TOURNAMENT_NEWS)
    await schedule_next_check(context, seen, tournament)


async def record_results(context: Context, tournament_id: int) -> Tournament:
    """Put every ended game and every walkover into the bracket, and return it as it then is."""
    await _void_unreadable_games(context, await records.load(context, tournament_id))
    while True:
        tournament = await records.load(context, tournament_id)
        winners = tournament.new_winners() if tournament.stage is Stage.RUNNING else {}
        if not winners:
            return tournament
        async with context.database.write() as connection:
            if (await records.load_in(connection, tournament_id)).stage is not Stage.RUNNING:
                continue
            for spot, seed in winners.items():
                await tournaments.set_winner(connection, tournament, spot, seed)
            after = replace(tournament, winners={**tournament.winners, **winners})
            if after.bracket.champion is not None:
                await tournaments.note(connection, tournament_id, stage=Stage.FINISHED.value)
                log.info("tournament %d: finished", tournament_id)


def waiting_for_games(tournament: Tournament) -> list[Pairing]:
    if tournament.stage is not Stage.RUNNING:
        return []
    return [one for one in tournament.bracket.playable if one.spot not in tournament.fixtures]


async def start_game(context: Context, seen: Tournament, pairing: Pairing) -> int | None:
    """Store a pairing's game and return its id, or None if the pairing no longer needs one."""
    players = [seen.by_seed[seed].member for seed in pairing.players]
    seats, terms = (Seat(*players[0]), Seat(*players[1])), Terms(seen.rules, seen.pace, rated=True)
    duel = challenges.duel_between(context, seats, seen.place, terms, context.rng.randrange(2))
    new = replace(duel, mode=Mode.TOURNAMENT, tournament_id=seen.id, round_of=pairing.spot.round_of)
    async with context.database.write(new.players) as connection:
        tournament = await records.load_in(connection, seen.id)
        are_both_in = all(seed in tournament.by_seed for seed in pairing.players)
        if not (are_both_in and pairing in waiting_for_games(tournament)):
            return None
        new = replace(matches.opened(new, context.now()), notice=Notice.BEGUN)
        match_id = (await matches.add(context, connection, new)).id
        if not await tournaments.add_game(connection, tournament, pairing.spot, match_id):
            raise Outdated
        return match_id


async def strand(context: Context, tournament_id: int) -> None:
    """End a tournament that has no channel left to be played in."""
    async with context.database.write() as connection:
        if (await records.load_in(connection, tournament_id)).is_open:
            await tournaments.note(connection, tournament_id, stage=Stage.STRANDED.value)
            log.info("tournament %d: its channel is out of reach", tournament_id)


async def wait_for_permission(context: Context, tournament: Tournament) -> bool:
    """Put a tournament off while the bot may not post in its channel. False after a day of that."""
    now = context.now()
    since = tournament.blocked_since or now
    if now - since >= LONGEST_BLOCKED and context.uptime.clock.trusts_the_date:
        return False
    await records.note(context, tournament.id, blocked_since=since, wake_at=now + RETRY_BLOCKED)
    return True


async def schedule_next_check(context: Context, seen: Tournament, tournament: Tournament) -> None:
    """Set when a tournament next needs attention. `seen` is how it stood before this work."""
    now = context.now()
    until = now + LOOK_IN_EVERY[tournament.pace]
    if tournament.stage is Stage.SIGN_UP:
        # `closes_at` can be past, since sign-up stays open after a clock jump.
        until = min(until, tournament.closes_at if tournament.closes_at > now else now + due.LEASE)
    async with context.database.write() as connection:
        await tournaments.note(connection, seen.id, blocked_since=None)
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


async def _show_post(context: Context, tournament: Tournament, kind: PostKind) -> None:
    """Send or edit a tournament's post. A failure is retried later, and holds up no game."""
    key = tournament.post_key(kind)
    async with context.database.write() as connection:
        await posts.put(connection, key, tournament.place, refresh_at=context.now() + due.LEASE)
    with suppress(HeldUp):
        await context.venue.show_post(key)


async def _start_games(context: Context, tournament: Tournament) -> None:
    """Start the games that are ready, each only once the last one's board is posted.

    A channel takes only a few messages a second, and no game's timer may run before it is shown.
    """
    for pairing in waiting_for_games(tournament):
        if match_id := await start_game(context, tournament, pairing):
            view = await holding.show(context, match_id)
            if context.venue.has_boards and view.message_id is None:
                raise HeldUp("a game's board is held up, so the next games wait")


async def _void_games_if_ended(context: Context, tournament: Tournament) -> None:
    for match_id in () if tournament.is_open else tournament.open_game_ids:
        with suppress(MatchOver):
            async with holding.void(context, match_id):
                pass
