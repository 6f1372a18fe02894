"""Deleting a member's data."""

from contextlib import suppress
from datetime import datetime

from sqlalchemy import case, delete, update

from seabattle.db.database import Connection
from seabattle.db.tables import MemberData, tables_with
from seabattle.members import preferences
from seabattle.model import (
    ANONYMOUS,
    Ending,
    Phase,
    Place,
    PlaceKind,
    PlayerAction,
)
from seabattle.model.refusals import Outdated
from seabattle.model.seats import DELETED_NAME
from seabattle.play import games, lobby, matches
from seabattle.play.mode import duel_modes, find_mode, modes_where
from seabattle.play.tables import games as games_table
from seabattle.posts import named_messages
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.runtime.hooks import ShownMember

_TRIES = 10
_ALIAS_BITS = 52


async def erase(context: Context, user_id: int) -> None:
    """Delete a member's data, and the boards of their unfinished solo games.

    Their unfinished duels are resigned, and all duels anonymised.
    """
    listings = await lobby.open_games(context, user_id)
    for _ in range(_TRIES):
        with suppress(Outdated):  # An opponent fired at that moment, through another process.
            await _erase(context, user_id)
            break
    else:
        raise Outdated
    for game in listings:
        if game.message_id and not find_mode(game.mode).has_opponent:
            await context.venue.delete_message(game.place, game.message_id)


async def _erase(context: Context, user_id: int) -> None:
    now, listings = context.now(), await lobby.open_games(context, user_id)
    duels = [one for one in listings if find_mode(one.mode).has_opponent]
    involved = {user_id, *(player for one in duels for player in (one.player_0, one.player_1))}
    async with context.database.write(filter(None, involved)) as connection:
        await _resign_duels(context, connection, user_id)
        await hooks.VISIBILITY_CHANGING.run(connection, user_id, now)
        await hooks.VISIBILITY_CHANGED.run(connection, ShownMember(user_id, now))
        await hooks.MEMBER_DELETING.run(connection, user_id, now)
        await _request_edits(connection, user_id, now)
        await _anonymise_results(context, connection, user_id)
        for rows in tables_with(MemberData.OWN_ROWS, MemberData.RESULTS):
            await connection.execute(delete(rows).filter_by(user_id=user_id))
        await _erase_games(connection, user_id)
    preferences.LANGUAGES.of(context).pop(user_id, None)


async def _resign_duels(context: Context, connection: Connection, user_id: int) -> None:
    for listing in await games.open_of(connection, user_id):
        if find_mode(listing.mode).has_opponent and (
            duel := await lobby.readable(context, connection, listing.id)
        ):
            ending = Ending.VOIDED if duel.phase is Phase.OFFERED else Ending.RESIGNED
            after = matches.ended(duel, ending, 1 - matches.side_of(duel, user_id), context.now())
            await matches.commit_in(context, connection, duel, after)


async def _request_edits(connection: Connection, user_id: int, now: datetime) -> None:
    """Ask for a member's name to be taken off messages that name them, and their recent boards."""
    await named_messages.blank_all_naming(connection, user_id, now)
    for row in await games.ended_since(
        connection, user_id, now - named_messages.PASSING_MESSAGES_KEPT
    ):
        place = Place(row.guild_id, row.channel_id, row.place_kind and PlaceKind(row.place_kind))
        mode = find_mode(row.mode)
        was_public = PlayerAction.CHOOSE_AUDIENCE in mode.actions and not row.private
        if mode.has_opponent and row.message_id:
            await games.note(connection, row.id, redraw_at=now)
        elif was_public and row.message_id and place.has_bot:
            await named_messages.blank(connection, place, row.message_id, now)


async def _anonymise_results(context: Context, connection: Connection, user_id: int) -> None:
    """Keep a member's places in finished results, under a random number that is nobody's id."""
    nobody = {"user_id": -1 - context.rng.getrandbits(_ALIAS_BITS), "name": DELETED_NAME}
    for rows in tables_with(MemberData.RESULTS):
        kept = update(rows).filter_by(user_id=user_id)
        kept = kept.where(rows.c.counted) if "counted" in rows.c else kept
        await connection.execute(
            kept.values({name: one for name, one in nobody.items() if name in rows.c})
        )


async def _erase_games(connection: Connection, user_id: int) -> None:
    """Delete a member's solo games, and take their name and id out of their duels."""
    rows = games_table.c
    await connection.execute(
        delete(games_table).where(rows.player_0 == user_id, rows.mode.not_in(duel_modes()))
    )
    has_own_places = rows.mode.in_(modes_where(lambda mode: mode.has_own_places))
    for side, channel in enumerate((rows.channel_id, rows.second_channel_id)):
        anonymous: dict[str, object] = {f"player_{side}": ANONYMOUS, f"name_{side}": DELETED_NAME}
        anonymous |= {f"accuracy_{side}": None, f"costliest_{side}": None}
        anonymous |= {f"remark_{side}": None, f"career_{side}": None}
        # A private duel's channel is its player's alone, and may be their DM.
        anonymous[channel.name] = case((has_own_places, 0), else_=channel)
        await games.change_unread(connection, rows[f"player_{side}"] == user_id, **anonymous)
