"""A member against the computer, on a public board unless they ask for a private one."""

import hashlib
from dataclasses import replace
from datetime import datetime

from seabattle.db.database import Connection
from seabattle.engine import Game, format_fleet
from seabattle.features.computer import COMPUTER_MODE, records
from seabattle.features.computer.firing import COMPUTER, MEMBER, fire_back
from seabattle.features.computer.records import Record
from seabattle.model import FairPlay, Listing, Phase, Place, PlayerAction
from seabattle.model.feats import Feat
from seabattle.model.match import Match
from seabattle.model.places import ALL_SERVERS
from seabattle.model.refusals import AlreadyPlaying
from seabattle.play.mode import GameMode
from seabattle.runtime.context import Context


class Computer(GameMode):
    name = COMPUTER_MODE
    actions = frozenset(
        {
            PlayerAction.SEE_FLEET,
            PlayerAction.FIRE,
            PlayerAction.HINT,
            PlayerAction.RESIGN,
            PlayerAction.START_ALONE,
            PlayerAction.SHARE,
            PlayerAction.CHOOSE_AUDIENCE,
        }
    )
    one_to_a_channel = True

    def make_way(self, running: Match, wanted: Match) -> Match | None:
        """Keep a fleet that is being placed if it fits the new game. Never drop edits unasked."""
        if running.phase is not Phase.SETUP:
            raise AlreadyPlaying(running)
        if (running.rules, running.level, running.private) == (
            wanted.rules,
            wanted.level,
            wanted.private,
        ):
            return running
        if running.rules.rule_set is wanted.rules.rule_set:
            changed = replace(running, game=wanted.game, level=wanted.level, private=wanted.private)
            return changed.with_draft(MEMBER, running.game.fleets[MEMBER])
        if running.seats[MEMBER].draft:
            raise AlreadyPlaying(running)
        return None

    def has_public_board(self, match: Match) -> bool:
        return match.started_at is not None and not match.private

    def without_audience(self, match: Match, now: datetime) -> Match:
        return replace(match, private=True)

    def fair_play(self, match: Match) -> FairPlay | None:
        if match.started_at is None:
            return None
        proof = f"{format_fleet(match.game.fleets[COMPUTER])} {match.salt}"
        digest = hashlib.sha256(proof.encode()).hexdigest()
        return FairPlay(digest, proof if match.is_over else None)

    async def reply(self, context: Context, match: Match) -> Game:
        return await fire_back(context, match)

    def may_move(self, game: Listing, to: Place) -> bool:
        return True

    async def record_result(self, context: Context, connection: Connection, match: Match) -> Match:
        user_id, key = match.players[MEMBER], (match.rules.rule_set, match.computer_level)
        server_id = None if match.has_shut_out_player else match.place.server_id
        for scope in (ALL_SERVERS, server_id) if server_id else (ALL_SERVERS,):
            record = (await records.records_of(connection, scope, user_id)).get(key, Record())
            await records.save_record(connection, scope, user_id, key, record_after(record, match))
        return match

    async def feats(self, connection: Connection, match: Match) -> list[Feat]:
        return [Feat(f"beat_{match.computer_level}")] if match.is_won_unaided_by(MEMBER) else []


def record_after(record: Record, match: Match) -> Record:
    """A record with this game added. A win with hints leaves the bests and streak unchanged."""
    record = record._replace(played=record.played + 1)
    if match.winner != MEMBER:
        return record._replace(streak=0)
    record = record._replace(won=record.won + 1)
    if match.hints:
        return record
    return record._replace(
        streak=record.streak + 1,
        best_streak=max(record.best_streak, record.streak + 1),
        best_seconds=_least(record.best_seconds, match.seconds),
        fewest_shots=_least(record.fewest_shots, match.shots_by(MEMBER)),
    )


def _least(record: int | None, result: int) -> int:
    return result if record is None else min(record, result)
