"""Tickets: where a tab's link came from, signed so that the browser can keep it for us.

A session is shared by all of a browser's tabs, whose links may be from different servers. So the
session says only who the member is, and each tab holds a ticket. A ticket alone signs nobody in.
"""

import hmac
import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime

from seabattle.model import Member, Place, PlaceKind
from seabattle.model.passes import Pass
from seabattle.runtime.context import Context


def issue(context: Context, held: Pass) -> str:
    facts = [held.member.name, *held.place, held.place.kind, held.issued_at.isoformat()]
    body = urlsafe_b64encode(json.dumps(facts).encode()).decode().rstrip("=")
    return f"{body}.{_signature(context, held.member.id, body)}"


def apply(context: Context, ticket: str, session: Pass) -> Pass | None:
    """Return a session with a ticket's name and place, or None for anyone else's ticket."""
    body, _dot, signature = ticket.partition(".")
    user_id = session.member.id
    if not (
        ticket.isascii() and hmac.compare_digest(signature, _signature(context, user_id, body))
    ):
        return None
    name, guild_id, channel_id, kind, issued_at = json.loads(urlsafe_b64decode(body + "=="))
    return session._replace(
        member=Member(user_id, name),
        place=Place(guild_id, channel_id, PlaceKind(kind)),
        issued_at=datetime.fromisoformat(issued_at),
    )


def _signature(context: Context, user_id: int, body: str) -> str:
    return context.sign(f"ticket {user_id} {body}")[:16].hex()
