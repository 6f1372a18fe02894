"""A tournament as a kind of event: its limits, its seeding, and what leaving one means."""

from datetime import datetime, timedelta

from seabattle.db.database import Connection
from seabattle.features.duel.glicko import Rating
from seabattle.features.events import event_members
from seabattle.features.events.event import Event, EventMember, Stage
from seabattle.features.events.kind import EventKind, Limit
from seabattle.features.events.tournament import TOURNAMENT, running, sign_up, tournaments
from seabattle.features.events.tournament.tournament import FEWEST_ENTRANTS, MOST_ENTRANTS
from seabattle.language import phrase, plural_phrase
from seabattle.model import Ending, Member
from seabattle.model.refusals import NotNow
from seabattle.play import games, lobby, matches
from seabattle.runtime.context import Context

MOST_OPEN_EACH, MOST_OPEN_IN_A_SERVER = 2, 5


class TournamentKind(EventKind):
    name = TOURNAMENT
    is_over = phrase("This tournament is over.")
    is_gone = phrase("That tournament is no longer stored.")
    wrong_channel = staticmethod(
        lambda channels: phrase(
            "In this server, tournaments are played in {channels}. Go there.", channels=channels
        )
    )
    fewest_members = FEWEST_ENTRANTS
    most_members = Limit(
        MOST_ENTRANTS, phrase("This tournament is full. A place opens if someone leaves.")
    )
    most_per_organiser = Limit(
        MOST_OPEN_EACH,
        plural_phrase(
            "You have {count} tournament open here, which is the limit. Finish it or call it off.",
            "You have {count} tournaments open here, which is the limit. "
            "Finish one or call it off.",
            MOST_OPEN_EACH,
        ),
    )
    most_in_a_server = Limit(
        MOST_OPEN_IN_A_SERVER,
        plural_phrase(
            "This server has {count} tournament open, which is the limit. Wait for it to end.",
            "This server has {count} tournaments open, which is the limit. Wait for one to end.",
            MOST_OPEN_IN_A_SERVER,
        ),
    )
    gather_edits = timedelta(seconds=10)

    async def admit(
        self,
        context: Context,
        connection: Connection,
        event: Event,
        member: Member,
        earlier: EventMember | None,
    ) -> None:
        sign_up.require_sign_up(event)
        if earlier and earlier.number:
            raise NotNow(phrase("You have joined already."))

    async def let_go(
        self, context: Context, connection: Connection, event: Event, user_id: int
    ) -> None:
        if event.stage is Stage.WAITING:
            await event_members.unenrol(connection, event.id, user_id)
        else:
            await _resign_own_game(context, connection, event, user_id)
            await super().let_go(context, connection, event, user_id)

    async def before_call_off(
        self, context: Context, connection: Connection, event: Event, user_id: int, is_manager: bool
    ) -> None:
        """Resign the member's own game. If that decides the final, it has a champion after all."""
        await _resign_own_game(context, connection, event, user_id)

    async def is_stranded(self, context: Context, event: Event) -> bool:
        since = (await tournaments.load(context, event.id)).blocked_since or context.now()
        is_too_long = context.now() - since >= running.LONGEST_BLOCKED
        return await super().is_stranded(context, event) or (
            is_too_long and context.uptime.clock.trusts_the_date
        )

    async def may_start(self, context: Context, event: Event) -> bool:
        return await context.venue.may_post(event.place)

    def may_start_late(self, event: Event) -> bool:
        return not event.is_night

    async def start(self, context: Context, connection: Connection, event: Event) -> None:
        """Seed the entrants by rating, and among equals by order of joining."""
        tournament = await tournaments.load_in(context, connection, event.id)
        ratings = await tournaments.ratings_of(connection, tournament)
        best_first = sorted(
            (one.member.id for one in tournament.entrants),
            key=lambda user_id: -ratings.get(user_id, Rating().rating),
        )
        await tournaments.note(connection, event, size=len(best_first))
        await event_members.seed(connection, event.id, best_first)

    async def advance(self, context: Context, event: Event) -> datetime | None:
        return await running.advance(context, event)

    async def record_results(self, context: Context, connection: Connection, event: Event) -> None:
        await running.record_results(context, connection, event.id)

    async def close(self, context: Context, connection: Connection, event: Event) -> None:
        """Void any games that are still under way."""
        for match_id in (await tournaments.load_in(context, connection, event.id)).open_game_ids:
            if game := await lobby.readable(context, connection, match_id):
                void = matches.ended(game, Ending.VOIDED, None, context.now())
                await matches.commit_in(context, connection, game, void)


async def _resign_own_game(
    context: Context, connection: Connection, event: Event, user_id: int
) -> None:
    match_id = await games.open_in_series(connection, event.id, user_id)
    if match_id and (game := await lobby.readable(context, connection, match_id)):
        winner = 1 - matches.side_of(game, user_id)
        resigned = matches.ended(game, Ending.RESIGNED, winner, context.now())
        await matches.commit_in(context, connection, game, resigned)
