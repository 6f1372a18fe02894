"""Inviting a friend who has no Discord, by a link that seats one guest.

A link's code names its game and is signed, so nothing more is stored, and it can be shown again.
"""

import hmac
from base64 import b32encode
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from seabattle.db.database import Connection
from seabattle.features.duel import challenges
from seabattle.features.private_duel import INVITED, guests, offers
from seabattle.features.private_duel.offers import OPEN_FOR
from seabattle.language import current_language, phrase, plural_phrase
from seabattle.members import names
from seabattle.members.passes import NOWHERE
from seabattle.model import Ending, Member, Phase, Place, Seat
from seabattle.model.match import Match
from seabattle.model.refusals import LimitReached, NoGame, NotNow, NotYours
from seabattle.play import lobby, matches, setup
from seabattle.play.holding import match_of
from seabattle.play.session import Session
from seabattle.runtime.context import Context, lock_of
from seabattle.servers import touch_board

MOST_OPEN = 5
MOST_IN_A_NAME = 20

_SIGNATURE_BYTES = 15


class Invitation(NamedTuple):
    """What someone who has the link may know."""

    game_id: int
    host: str
    """The name of the member who made it."""
    guest: Member | None
    """The guest who is asking, if they have taken its seat."""


async def invite(context: Context, member: Member, place: Place) -> int:
    """Open a game for a guest. The member may rearrange its fleet until the guest joins."""
    context.require_touch_board(place.guild_id)
    await challenges.require_channel_for_games(context, place)
    rules = await offers.usual_rules(context, member.id)
    new = offers.new_offer(context, INVITED, member, place, rules)
    async with context.database.write([member.id]) as connection:
        await lobby.require_room(connection, member.id)
        if len(await offers.open_offers(connection, member.id, INVITED)) >= MOST_OPEN:
            raise LimitReached(
                plural_phrase(
                    "You have {count} invitation open, which is the limit. "
                    "Withdraw it from your games.",
                    "You have {count} invitations open, which is the limit. "
                    "Withdraw one from your games.",
                    MOST_OPEN,
                )
            )
        await names.remember_in(connection, place, member)
        return (await matches.add(context, connection, new)).id


def link_to(context: Context, session: Session) -> str:
    """The link of an invitation, for the member who made it."""
    match = match_of(session)
    board = context.require_touch_board(match.place.guild_id)
    if (match.mode, match.phase, session.side) != (INVITED, Phase.OFFERED, 0):
        raise NotNow(phrase("This invitation is closed."))
    named = f"{match.id}-{int(match.created_at.timestamp())}"
    return f"{board.url}#invite/{named}-{_signature(context, named)}"


async def look(context: Context, code: str, guest_id: int) -> Invitation:
    """Read an invitation that is open, or that this guest has used. Refuse any other.

    For its guest, it leads on to the latest rematch.
    """
    async with context.database.read() as connection:
        match = await _load(context, connection, code, guest_id)
        while match.rematch_id:
            match = await matches.load_in(context, connection, match.rematch_id)
    host, seated = match.seats
    await touch_board.refresh(context, match.place.guild_id)
    if seated.user_id is None and not context.offers_touch_board(match.place.guild_id):
        raise NotYours(phrase("This invitation is closed."))
    guest = Member(seated.user_id, seated.name) if seated.user_id else None
    return Invitation(match.id, host.name, guest)


async def join(context: Context, code: str, guest: Member) -> Invitation:
    """Seat a guest, who can then place their fleet and fire at once."""
    if not 0 < len(guest.name) <= MOST_IN_A_NAME:
        raise NotNow(
            plural_phrase(
                "Give a name of up to {count} character.",
                "Give a name of up to {count} characters.",
                MOST_IN_A_NAME,
            )
        )
    game_id = (await look(context, code, guest.id)).game_id
    async with lock_of(context, game_id), context.database.write([game_id]) as connection:
        offer = await _load(context, connection, code, guest.id)
        if offer.phase is Phase.OFFERED:
            seated = setup.with_fleet_as_placed(context, offer, 0).with_seat(1, Seat(*guest))
            seated = replace(seated, second_place=NOWHERE, second_language=current_language().code)
            await guests.note_joined(connection, guest.id, context.now())
            await matches.commit_in(
                context, connection, offer, matches.opened(seated, context.now())
            )
    return Invitation(game_id, offer.seats[0].name, guest)


async def _load(context: Context, connection: Connection, code: str, guest_id: int) -> Match:
    named, _dash, signature = code.rpartition("-")
    if not (code.isascii() and hmac.compare_digest(signature.lower(), _signature(context, named))):
        raise NotYours(phrase("This invitation's link is mistyped or cut short. Ask for it again."))
    game_id, made_at = map(int, named.split("-"))
    try:
        match = await matches.load_in(context, connection, game_id)
    except NoGame:
        match = None
    # After a backup is restored, the id can belong to a later game.
    if match and int(match.created_at.timestamp()) == made_at:
        if guest_id in match.players:
            return match
        if match.seats[1].user_id is not None:
            raise NotYours(phrase("This invitation has been used. Ask for a new one."))
        if match.phase is Phase.OFFERED and context.now() < match.timer.deadline:
            return match
        has_expired = match.ending in (None, Ending.EXPIRED)
    else:
        has_expired = context.now() - datetime.fromtimestamp(made_at, UTC) >= OPEN_FOR
    if has_expired:
        raise NotYours(phrase("This invitation has expired. Ask for a new one."))
    raise NotYours(phrase("This invitation was withdrawn. Ask for a new one."))


def _signature(context: Context, named: str) -> str:
    signed = context.sign(f"invitation {named}")
    return b32encode(signed[:_SIGNATURE_BYTES]).decode().lower()
