"""Reading a tournament, recording its results, and ending it."""

import logging
from dataclasses import replace
from typing import Any

from seabattle.language import phrase
from seabattle.model import Ending
from seabattle.model.brackets import NOBODY
from seabattle.model.refusals import NoGame
from seabattle.model.tournaments import Stage, Tournament
from seabattle.sessions import lobby, matches
from seabattle.sessions.context import Context
from seabattle.storage import tournaments
from seabattle.storage.database import Connection

log = logging.getLogger(__name__)


async def load(context: Context, tournament_id: int) -> Tournament:
    async with context.database.read() as connection:
        return await load_in(connection, tournament_id)


async def load_in(connection: Connection, tournament_id: int) -> Tournament:
    tournament = await tournaments.load(connection, tournament_id)
    if tournament is None:
        raise NoGame(phrase("That tournament is no longer stored."))
    return tournament


async def note(context: Context, tournament_id: int, **values: Any) -> None:
    """Write bookkeeping, such as when it is next due."""
    async with context.database.write() as connection:
        await tournaments.note(connection, tournament_id, **values)


async def settle(context: Context, connection: Connection, tournament_id: int) -> Tournament:
    """Put every ended game and walkover into the bracket, and end a tournament that is decided."""
    while True:
        tournament = await load_in(connection, tournament_id)
        winners = tournament.new_winners() if tournament.stage is Stage.RUNNING else {}
        if not winners:
            return tournament
        games = (one for spot, one in tournament.fixtures.items() if spot in winners)
        is_unseen = (one.ending == Ending.VOIDED and one.lacks_its_board for one in games)
        if context.venue.has_boards and any(is_unseen):
            # The channel refused a game's board, so nobody may go through because of that game.
            await tournaments.note(connection, tournament_id, stage=Stage.STRANDED.value)
            continue
        for spot, seed in winners.items():
            await tournaments.set_winner(connection, tournament, spot, seed)
        after = replace(tournament, winners={**tournament.winners, **winners})
        if (champion := after.bracket.champion) is not None:
            is_earned = champion == NOBODY or after.has_won_a_game(champion)
            stage = Stage.FINISHED if is_earned else Stage.UNPLAYED
            await tournaments.note(connection, tournament_id, stage=stage.value)
            log.info("tournament %d: %s", tournament_id, stage)


async def cut_short(
    context: Context, connection: Connection, tournament_id: int, stage: Stage
) -> None:
    """End a tournament and void its games, unless its final has been won."""
    tournament = await settle(context, connection, tournament_id)
    if tournament.is_open:
        await tournaments.note(connection, tournament_id, stage=stage.value)
        log.info("tournament %d: %s", tournament_id, stage)
    for match_id in tournament.open_game_ids:
        if game := await lobby.readable(context, connection, match_id):
            void = matches.ended(game, Ending.VOIDED, None, context.now())
            await matches.commit_in(context, connection, game, void)
