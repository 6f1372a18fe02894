"""Two members on a public board, against the clock, with ratings at stake if they choose."""

from dataclasses import replace
from datetime import datetime, timedelta

from seabattle.db.database import Connection
from seabattle.features.duel import DUEL, ratings
from seabattle.features.duel.challenges import require_place_for_duel
from seabattle.features.duel.glicko import Rating
from seabattle.features.duel.ratings import (
    MAX_RATED_WINS_A_DAY,
    MIN_RATED_SHOTS,
    Duelist,
    rating_of,
)
from seabattle.language import phrase
from seabattle.members import access
from seabattle.model import (
    Ending,
    Listing,
    Member,
    Notice,
    Pace,
    Phase,
    Place,
    PlayerAction,
    RatingChange,
    Timer,
    timers,
)
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play.mode import GameMode
from seabattle.runtime.context import Context

_NEWCOMER = Duelist(0, 0, *Rating(), rated_at=None)


class Duel(GameMode):
    name = DUEL
    actions = frozenset(
        {
            PlayerAction.ANSWER_CHALLENGE,
            PlayerAction.WITHDRAW,
            PlayerAction.SEE_FLEET,
            PlayerAction.FIRE,
            PlayerAction.RESIGN,
            PlayerAction.OFFER_REMATCH,
            PlayerAction.REMARK,
        }
    )
    play_again = NextStep.CHALLENGE
    has_opponent = True

    def may_move(self, game: Listing, to: Place) -> bool:
        """Allow a move only within the duel's own server, since that is where it is rated."""
        return game.guild_id == to.server_id

    def is_open_to_spectators(self, match: Match) -> bool:
        return not self.is_private(match)

    def without_audience(self, match: Match, now: datetime) -> Match:
        """Void a challenge that nobody else can see. A duel that has begun carries on."""
        return match.ended(Ending.VOIDED, None, now) if match.phase is Phase.OFFERED else match

    def fires_ahead(self, match: Match) -> bool:
        return match.pace is Pace.DAILY and not match.rules.salvo

    async def check_rematch(
        self, context: Context, match: Match, member: Member, place: Place
    ) -> None:
        await require_place_for_duel(context, place)
        await access.require_in_channel(context, match.place, member.id)
        if await access.shut_out(context, match.place, match.players):
            raise NotNow(
                phrase("Your opponent has left this channel."), next_step=NextStep.CHALLENGE
            )

    def timer(self, match: Match, now: datetime) -> Timer:
        return timers.fresh(match.phase, match.pace, now)

    def warning(self, match: Match) -> timedelta | None:
        return None if match.phase is Phase.OFFERED else timers.WARNING[match.pace or Pace.LIVE]

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        if match.phase is Phase.OFFERED:
            return Ending.EXPIRED, None
        return super().on_deadline(match, stranded=stranded)

    def notice_for(self, match: Match, event: Notice) -> Notice | None:
        """Choose the pings. At live pace, players are watching, so most events get none."""
        is_slow = match.pace is Pace.DAILY
        if event is Notice.RESULT:
            had_begun = match.started_at is not None
            return event if match.ending is Ending.TIMEOUT or (is_slow and had_begun) else None
        return event if is_slow or event in (Notice.MOVED, Notice.BEGUN) else None

    def keeps_ping(self, match: Match) -> bool:
        """Keep a ping until its player has acted on it, or at live pace, until both have fired."""
        if match.is_over:
            return match.rematch_side is not None and match.rematch_id is None
        is_opening = match.pace is not Pace.DAILY and not (match.shots_by(0) and match.shots_by(1))
        if match.phase is Phase.SETUP or is_opening:
            return True
        if self.fires_ahead(match):
            return match.called_step == match.step
        return match.timer.reminded or (match.pace is Pace.DAILY and not match.is_mid_turn)

    async def record_result(self, context: Context, connection: Connection, match: Match) -> Match:
        """Update both players' totals and ratings. Returns the match with any rating changes."""
        assert match.ended_at is not None
        assert match.winner is not None
        now, rule_set = match.ended_at, match.rules.rule_set
        homes = [match.place_of(side).home_id for side in (0, 1)]
        duelists = [
            (await ratings.duelist_of(connection, guild_id, user_id)).get(rule_set, _NEWCOMER)
            for guild_id, user_id in zip(homes, match.players, strict=True)
        ]
        before = [rating_of(duelist, now) for duelist in duelists]
        is_rated = match.rated and await _moves_ratings(connection, match, match.winner, now)
        for side, (user_id, duelist) in enumerate(zip(match.players, duelists, strict=True)):
            guild_id, won = homes[side], side == match.winner
            duelist = duelist._replace(played=duelist.played + 1, won=duelist.won + won)
            if is_rated:
                new = before[side].after([(before[1 - side], won)])
                change = RatingChange(new.rating, new.rating - duelist.rating, new.is_provisional)
                match = match.with_seat(side, replace(match.seats[side], rating=change))
                duelist = Duelist(duelist.played, duelist.won, *new, rated_at=now)
            await ratings.save_duelist(connection, guild_id, user_id, rule_set, duelist)
            if is_rated:
                await ratings.count_rated_duel(connection, guild_id, user_id, rule_set, won=won)
                opponent = match.players[1 - side]
                await ratings.note_opponent(connection, guild_id, user_id, rule_set, opponent)
        return match


async def _moves_ratings(connection: Connection, match: Match, winner: int, now: datetime) -> bool:
    if match.shots_taken < MIN_RATED_SHOTS or match.place.server_id is None:
        return False
    if match.seats[winner].is_shut_out:
        return False
    wins = await ratings.wins_over(
        connection,
        match.place.guild_id,
        match.players[winner],
        match.players[1 - winner],
        rated_since=now - timedelta(days=1),
    )
    pair = match.players[winner], match.players[1 - winner], match.place.guild_id
    deleted = await ratings.RATED_WIN.subjects(connection, *pair, at=now)
    return wins + len(deleted) < MAX_RATED_WINS_A_DAY
