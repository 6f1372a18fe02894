"""Challenges and rematches between members."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import delete, exists, literal_column, or_, select

from seabattle.db.database import Connection
from seabattle.features.duel import DUEL
from seabattle.language import phrase, plural_phrase
from seabattle.members import access, blocks
from seabattle.members.traces import Trace
from seabattle.model import (
    ANONYMOUS,
    Ending,
    Listing,
    Member,
    Notice,
    Pace,
    Phase,
    Place,
    PlaceKind,
    PlayerAction,
    Seat,
    Terms,
    timers,
)
from seabattle.model.match import Match
from seabattle.model.refusals import LimitReached, NextStep, NoGame, NotNow, NotYours, Outdated
from seabattle.play import current_games, games, lobby, matches
from seabattle.play.holding import match_of, set_match
from seabattle.play.mode import find_mode
from seabattle.play.session import Session
from seabattle.play.tables import games as games_table
from seabattle.posts import named_messages
from seabattle.runtime import hooks
from seabattle.runtime.context import Context, lock_of
from seabattle.servers import changes
from seabattle.servers.channels import channels_instead

KEEP_UNPLAYED = timedelta(days=1)
"""How long a challenge that nobody accepted is kept, for its Try again button."""
_UNPLAYED = Trace("challenge:({},)")
"""A challenger who has deleted their data. Its subject is a challenge that went unplayed."""

STILL_LOOKING = timedelta(minutes=1)
"""After this long, whoever offered a game is pinged when it is accepted."""
MAX_OPEN_CHALLENGES = 3
MAX_UNPLAYED_AN_HOUR = 10
"""Limits unplayed challenges, or withdrawing and challenging again could spam pings."""


async def open_challenges_in(connection: Connection, place: Place, now: datetime) -> list[Listing]:
    """A channel's challenges that anyone may still accept, oldest first."""
    found = await games.listed(
        connection,
        games_table.c.guild_id == place.guild_id,
        games_table.c.ended_at.is_(None),
        games_table.c.channel_id == place.channel_id,
        games_table.c.mode == DUEL,
        games_table.c.phase == Phase.OFFERED.value,
        games_table.c.player_1.is_(None),
        games_table.c.deadline > now,
    )
    return sorted(found)


async def _ended_unplayed_since(
    connection: Connection, user_id: int, since: datetime
) -> list[Listing]:
    """A member's challenges that closed without a shot."""
    return await games.listed(
        connection,
        games_table.c.player_0 == user_id,
        games_table.c.ended_at > since,
        games_table.c.mode == DUEL,
        games_table.c.shots == "",
    )


@hooks.TIDYING.listen
async def _forget_unplayed(connection: Connection, now: datetime) -> None:
    """Delete challenges that were never accepted. The member challenged never chose to play."""
    # Spelt out, since a database uses the index of such games only if it can see the word.
    is_duel = games_table.c.mode == literal_column(f"'{DUEL}'")
    never_accepted = games_table.c.ending.in_(
        [Ending.DECLINED, Ending.WITHDRAWN, Ending.EXPIRED, Ending.VOIDED]
    )
    unplayed = (
        is_duel
        & games_table.c.started_at.is_(None)
        & (games_table.c.ended_at < now - KEEP_UNPLAYED)
    )
    columns = games_table.c["guild_id", "channel_id", "message_id", "player_0", "player_1"]
    deleting = delete(games_table).where(unplayed, never_accepted).returning(*columns)
    for guild_id, channel_id, message_id, challenger, other in (
        await connection.execute(deleting)
    ).all():
        if message_id:  # It stays in its channel, where deletion must still find it.
            named = {challenger, other} if await _plays(connection, other) else {challenger}
            until = now + named_messages.PASSING_MESSAGES_KEPT
            place = Place(guild_id, channel_id)
            await named_messages.note(connection, place, message_id, named - {ANONYMOUS}, until)


async def _plays(connection: Connection, user_id: int | None) -> bool:
    """Whether a member has ever chosen to play, and so has data that they might delete."""
    rows = games_table.c
    chosen = rows.player_0 == user_id, (rows.player_1 == user_id) & rows.started_at.is_not(None)
    return bool(user_id and await connection.scalar(select(exists().where(or_(*chosen)))))


async def send(
    context: Context, challenger: Member, opponent: Member | None, place: Place, terms: Terms
) -> int:
    """Challenge a member, or with None anyone. Returns the id of the game.

    If someone here has an open challenge on the same terms, an open challenge accepts theirs
    instead. Outside a server that has leaderboards, the duel is unrated.
    """
    if opponent and opponent.id == challenger.id:
        raise NotNow(phrase("You can't challenge yourself."), next_step=NextStep.PASS_AND_PLAY)
    await require_place_for_duel(context, place)
    terms = terms._replace(rated=terms.rated and place.server_id is not None)
    seats = (Seat(*challenger), Seat(*opponent) if opponent else Seat())
    new = replace(
        duel_between(context, seats, place, terms, first=context.rng.randrange(2)),
        phase=Phase.OFFERED,
        timer=timers.fresh(Phase.OFFERED, terms.pace, context.now()),
    )
    tried: set[int] = set()
    while True:
        async with context.database.write([challenger.id]) as connection:
            await lobby.require_room(connection, challenger.id)
            waiting = (
                None if opponent else await _matching_challenge(context, connection, new, tried)
            )
            if waiting is None:
                await _check_limits(context, connection, new)
                added = await matches.add(context, connection, new)
                if opponent is None:
                    await changes.note_change(connection, place.guild_id)
                return added.id
        tried.add(waiting)
        # It may be taken or withdrawn before its lock is free.
        with suppress(NotNow, NoGame, Outdated):
            async with lock_of(context, waiting):
                return (await _accept(context, await matches.load(context, waiting), challenger)).id


async def accept(context: Context, session: Session) -> None:
    session.require(PlayerAction.ANSWER_CHALLENGE)
    await access.require_in_channel(context, session.place, session.member.id)
    set_match(session, match := await _accept(context, match_of(session), session.member))
    await current_games.note_action(context, session.member.id, match.id)


async def call_off(context: Context, session: Session, ending: Ending) -> None:
    """The challenger withdraws a challenge, or the member challenged declines it."""
    session.require(PlayerAction.WITHDRAW)
    match, user_id = match_of(session), session.member.id
    _require_open(match)
    if ending is Ending.WITHDRAWN and user_id != match.seats[0].user_id:
        raise NotYours(phrase("Only the challenger can withdraw this."))
    if user_id not in match.players:
        raise NotYours(phrase("Only the member challenged can decline this."))
    if user_id == match.seats[0].user_id:
        ending = Ending.WITHDRAWN
    closed = matches.ended(match, ending, None, context.now())
    set_match(session, await matches.commit(context, match, closed))


async def ask_rematch(context: Context, session: Session) -> int | None:
    """Ask for a rematch. Returns the new game's id once both players have asked."""
    session.require(PlayerAction.OFFER_REMATCH)
    session.require_finished()
    match = match_of(session)
    await find_mode(match.mode).check_rematch(context, match, session.member, session.place)
    finished, new = await _ask_rematch(context, match, session.side)
    set_match(session, finished)
    return new.id if new else None


async def require_place_for_duel(context: Context, place: Place) -> None:
    if place.kind is PlaceKind.BOT_DM:
        raise NotNow(
            phrase("Duels are played in a server, or in a chat with your opponent."),
            next_step=NextStep.PASS_AND_PLAY,
        )
    await require_channel_for_games(context, place)


async def require_channel_for_games(context: Context, place: Place) -> None:
    """Refuse a channel that its server keeps free of games. Even a private duel pings there."""
    if channels := await channels_instead(context, place):
        raise NotNow(
            phrase("In this server, duels are played in {channels}. Go there.", channels=channels)
        )


def made_again(session: Session) -> tuple[Member | None, Terms]:
    """The opponent and terms for repeating a lapsed challenge. Anyone may repeat an open one."""
    session.require(PlayerAction.ANSWER_CHALLENGE)
    lapsed, user_id = match_of(session), session.member.id
    if lapsed.ending is not Ending.EXPIRED:
        raise Outdated
    terms = Terms(lapsed.rules, lapsed.pace or Pace.LIVE, lapsed.rated)
    if lapsed.seats[1].user_id is None:
        return None, terms
    others = [seat for seat in lapsed.seats if seat.user_id and seat.user_id != user_id]
    if user_id not in lapsed.players or not others:
        raise NotYours(phrase("This challenge was for someone else."), next_step=NextStep.CHALLENGE)
    return Member(others[0].user_id or ANONYMOUS, others[0].name), terms


def duel_between(
    context: Context, seats: tuple[Seat, Seat], place: Place, terms: Terms, first: int
) -> Match:
    new = matches.dealt(context, DUEL, place, terms.rules, seats)
    return replace(new, game=replace(new.game, turn=first), pace=terms.pace, rated=terms.rated)


async def _matching_challenge(
    context: Context, connection: Connection, new: Match, tried: set[int]
) -> int | None:
    """Someone else's open challenge in the same channel, on the same terms."""
    for listing in await open_challenges_in(connection, new.place, context.now()):
        if listing.id in tried or listing.player_0 in new.players:
            continue
        if await blocks.keeps_apart(context, connection, listing.player_0, new.players[0]):
            continue
        other = await lobby.readable(context, connection, listing.id)
        if other and (other.rules, other.pace, other.rated) == (new.rules, new.pace, new.rated):
            return other.id
    return None


def _require_open(match: Match) -> None:
    if match.is_over:
        raise NotNow(phrase("This challenge is closed."), next_step=NextStep.CHALLENGE)
    if match.phase is not Phase.OFFERED:
        raise NotNow(
            phrase("This challenge has been accepted already."), next_step=NextStep.CHALLENGE
        )


async def _check_limits(context: Context, connection: Connection, new: Match) -> None:
    challenger, opponent = new.players[0], new.seats[1].user_id
    waiting = [
        listing
        for listing in await games.open_of(connection, challenger)
        if (listing.mode, listing.phase, listing.player_0) == (DUEL, Phase.OFFERED, challenger)
    ]
    if opponent and any(listing.player_1 == opponent for listing in waiting):
        raise LimitReached(
            phrase("You have challenged them already. Wait for an answer, or withdraw it."),
            next_step=NextStep.BOARD,
        )
    if len(waiting) >= MAX_OPEN_CHALLENGES:
        raise LimitReached(
            plural_phrase(
                "You have {count} challenge open, which is the limit. "
                "Withdraw it, or wait for an answer.",
                "You have {count} challenges open, which is the limit. "
                "Withdraw one, or wait for an answer.",
                MAX_OPEN_CHALLENGES,
            )
        )
    hour_ago = context.now() - timedelta(hours=1)
    unplayed = await _ended_unplayed_since(connection, challenger, hour_ago)
    deleted = await _UNPLAYED.subjects(connection, challenger, at=context.now())
    if opponent and len(unplayed) + len(deleted) >= MAX_UNPLAYED_AN_HOUR:
        raise LimitReached(
            plural_phrase(
                "{count} of your challenges went unplayed in the last hour. "
                "Try later, or leave out the opponent so that anyone may accept.",
                "{count} of your challenges went unplayed in the last hour. "
                "Try later, or leave out the opponent so that anyone may accept.",
                MAX_UNPLAYED_AN_HOUR,
            )
        )


async def _require_room_for_both(connection: Connection, match: Match, asking: int) -> None:
    await lobby.require_room(connection, asking)
    (other,) = set(match.players) - {asking}
    try:
        await lobby.require_room(connection, other)
    except LimitReached:
        raise NotNow(
            phrase("Your opponent has too many games open. Try again when one has ended.")
        ) from None


async def _accept(context: Context, match: Match, member: Member) -> Match:
    _require_open(match)
    if member.id == match.seats[0].user_id:
        raise NotYours(phrase("This is your own challenge. Wait for an answer, or withdraw it."))
    if match.seats[1].user_id not in (None, member.id):
        raise NotYours(phrase("This challenge is for someone else."), next_step=NextStep.CHALLENGE)
    after = matches.opened(match.with_seat(1, Seat(*member)), context.now())
    if context.now() - match.created_at > STILL_LOOKING and not after.call_at:
        after = replace(after, notice=Notice.ACCEPTED)
    async with context.database.write(after.players) as connection:
        await _require_room_for_both(connection, after, member.id)
        await matches.commit_in(context, connection, match, after)
        await matches.remember_players(connection, after)
        return await matches.load_in(context, connection, match.id)


async def _ask_rematch(context: Context, match: Match, side: int) -> tuple[Match, Match | None]:
    """Ask for a rematch. Returns the finished duel, updated, and the new one if both have asked."""
    if match.rematch_id is not None:
        raise NotNow(phrase("That rematch has been started already."), next_step=NextStep.BOARD)
    if len(match.players) < 2 or match.pace is None:
        raise NotNow(phrase("Your opponent has left Sea Battle."), next_step=NextStep.CHALLENGE)
    now = context.now()
    if match.rematch_side is None or now >= match.timer.deadline:
        # An offer lapses as a challenge does, so that nobody is drawn into a duel while away.
        timer = replace(timers.fresh(Phase.OFFERED, match.pace, now), wake_at=None)
        notice = find_mode(match.mode).notice_for(match, Notice.REMATCH)
        offered = replace(match, rematch_side=side, timer=timer, notice=notice)
        return await matches.commit(context, match, offered), None
    if match.rematch_side == side:
        raise NotNow(
            phrase("You have asked for a rematch. It starts when your opponent taps Rematch.")
        )
    one, other = (Seat(seat.user_id, seat.name) for seat in match.seats)
    terms = Terms(match.rules, match.pace, match.rated)
    new = duel_between(context, (one, other), match.place, terms, first=1 - match.first_side)
    kept = ("mode", "language", "second_place", "second_language")
    new = matches.opened(replace(new, **{name: getattr(match, name) for name in kept}), now)
    if now - match.timer.since > STILL_LOOKING and not (new.notice or new.call_at):
        new = replace(new, notice=Notice.BEGUN)
    async with context.database.write(match.players) as connection:
        await _require_room_for_both(connection, new, match.players[side])
        new = await matches.add(context, connection, new)
        agreed = replace(match, rematch_id=new.id, notice=None)
        return await matches.commit_in(context, connection, match, agreed), new


@hooks.MEMBER_DELETING.listen
async def _leave_traces(connection: Connection, user_id: int, now: datetime) -> None:
    for row in await games.ended_since(connection, user_id, now - timedelta(hours=1)):
        if row.mode == DUEL and row.player_0 == user_id and not row.shots:
            until = row.ended_at + timedelta(hours=1)
            await _UNPLAYED.leave(connection, user_id, subject=row.id, until=until)
