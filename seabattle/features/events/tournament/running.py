"""Running a tournament: recording its results, starting its games, and telling the channel.

Each step follows from the stored rows, and is safe to repeat.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from seabattle.db import due
from seabattle.db.database import Connection
from seabattle.features.duel import challenges
from seabattle.features.events import events, lifecycle
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.tournament import TOURNAMENT, tournaments
from seabattle.features.events.tournament.brackets import NOBODY, Pairing
from seabattle.features.events.tournament.tournament import Tournament
from seabattle.model import Ending, HeldUp, Notice, Pace, Seat, Terms, UnreadableGame
from seabattle.model.posts import PostKey
from seabattle.model.refusals import Outdated
from seabattle.play import games, holding, lobby, matches
from seabattle.posts import posts
from seabattle.runtime.context import Context
from seabattle.servers import server_choices

LOOK_IN_EVERY = {Pace.LIVE: timedelta(minutes=5), Pace.DAILY: timedelta(minutes=30)}
"""How often to check an idle tournament, since Discord does not report a deleted post."""
MOST_WITH_BOARDS = 8
"""In a larger tournament with no threads, only the last four players get public boards."""
_LAST_FOUR = 4
RETRY_BLOCKED, LONGEST_BLOCKED = timedelta(seconds=20), timedelta(days=1)
"""How often to check a tournament that cannot post in its channel, and when to give up on it.

A check sends nothing to Discord, since a post or board that failed has its own retries.
"""


async def advance(context: Context, event: Event) -> datetime | None:
    """Do whatever is due, and return when to look again."""
    is_gone = await context.venue.is_stranded(event.place)
    await _void_unreadable_games(context, await tournaments.load(context, event.id))
    while True:
        async with context.database.write() as connection:
            tournament = await record_results(context, connection, event.id)
        seeds = (seed for one in waiting_for_games(tournament) for seed in one.players)
        next_up = [tournament.by_seed[seed].member.id for seed in seeds]
        if not await lifecycle.drop_leavers(context, tournament, next_up):
            break
    is_shown = await _show_post(context, tournament, tournament.post_key)
    if tournament.owes_news and not is_gone:
        await _show_post(context, tournament, tournament.news_key)
    if not tournament.is_open:
        return None
    may_post = not is_gone and await context.venue.may_post(event.place)
    started = await _start_games(context, tournament) if may_post else None
    is_blocked, now = started is None or not (is_shown or started), context.now()
    async with context.database.write() as connection:
        since = (tournament.blocked_since or now) if is_blocked else None
        await tournaments.note(connection, tournament, blocked_since=since)
        if started:
            await events.note_change(connection, event.id)
    return now + (RETRY_BLOCKED if is_blocked else LOOK_IN_EVERY[tournament.pace])


async def record_results(
    context: Context, connection: Connection, tournament_id: int
) -> Tournament:
    """Put every ended game and walkover into the bracket, and end a tournament that is decided."""
    while True:
        tournament = await tournaments.load_in(context, connection, tournament_id)
        winners = tournament.new_winners() if tournament.stage is Stage.RUNNING else {}
        if not winners:
            return tournament
        ended = (one for spot, one in tournament.fixtures.items() if spot in winners)
        is_unseen = (one.ending == Ending.VOIDED and one.lacks_its_board for one in ended)
        if context.venue.has_boards and any(is_unseen):
            # The channel refused a game's board, so nobody may go through because of that game.
            await lifecycle.close(context, connection, tournament, Stage.STRANDED)
            continue
        for spot, seed in winners.items():
            await tournaments.set_winner(connection, tournament, spot, seed)
        after = replace(tournament, winners={**tournament.winners, **winners})
        if (champion := after.bracket.champion) is not None:
            is_earned = champion == NOBODY or after.has_won_a_game(champion)
            await lifecycle.close(
                context, connection, after, Stage.FINISHED if is_earned else Stage.UNPLAYED
            )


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
    new = replace(duel, mode=TOURNAMENT, event_id=seen.id, round_of=pairing.spot.round_of)
    async with context.database.write(new.players) as connection:
        tournament = await tournaments.load_in(context, connection, seen.id)
        are_both_in = all(map(tournament.is_in, pairing.players))
        if not (are_both_in and pairing in waiting_for_games(tournament)):
            return None
        new = matches.opened(replace(new, quiet=quiet), context.now())
        new = replace(new, notice=None if quiet else Notice.BEGUN)
        match_id = (await matches.add(context, connection, new)).id
        if not await tournaments.add_game(connection, tournament, pairing.spot, match_id):
            raise Outdated
        return match_id


async def _void_unreadable_games(context: Context, tournament: Tournament) -> None:
    """Void games that cannot be read. They would never end, so the bracket would wait for ever."""
    for match_id in tournament.open_game_ids:
        try:
            await games.fetch(context.database, match_id)
        except UnreadableGame:
            async with context.database.write() as connection:
                await lobby.readable(context, connection, match_id)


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
