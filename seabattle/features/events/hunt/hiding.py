"""Placing the fleet for an open hunt, in a game that never leaves setup.

That game ends only once the hunt's post is known to be public, so no failure costs the fleet.
"""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import delete, exists, select

from seabattle.db.database import Connection, upsert
from seabattle.engine import RuleSet, check_fleet, rules_for
from seabattle.features.events import events, opening
from seabattle.features.events.hunt import HIDING, HUNT, hunts
from seabattle.features.events.hunt.tables import hunt_drafts
from seabattle.language import phrase
from seabattle.members import access
from seabattle.model import Ending, Member, Place, PlaceKind, PostKey
from seabattle.model.match import Match
from seabattle.model.refusals import NotNow, Outdated
from seabattle.play import games, lobby, matches, setup
from seabattle.play.mode import find_mode
from seabattle.play.tables import games as games_table
from seabattle.posts import posting
from seabattle.posts.posts import KeptPost
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.servers import changes


async def begin(
    context: Context, member: Member, place: Place, rule_set: RuleSet, minutes: int
) -> int:
    """Start placing a hunt's fleet, or resume one here for the same rules. Returns the game id."""
    _require_hunters(place)
    await hunts.discount_deleted_posts(context, member.id, place)
    hunt = opening.plan(context, HUNT, place, rules_for(rule_set), minutes=minutes)
    new = matches.dealt(context, HIDING, place, hunt.rules, find_mode(HIDING).seats_for(member))
    async with opening.transaction(context, hunt, member) as connection:
        draft = await _earlier_draft(context, connection, new)
        if draft is None:
            await lobby.require_room(connection, member.id)
            draft = await matches.add(context, connection, new)
        hunt = replace(hunt, id=await _hunt_for(connection, draft.id) or hunt.id)
        await opening.require_room(connection, hunt, member.id)
        who = {"user_id": member.id, "guild_id": place.guild_id}
        await upsert(
            connection, hunt_drafts, game_id=draft.id, hunt_id=hunt.id, minutes=minutes, **who
        )
    return draft.id


async def hunt_for(context: Context, game_id: int) -> int:
    """The id of the hunt whose fleet is placed in this game, even before that hunt opens."""
    async with context.database.read() as connection:
        if (hunt_id := await _hunt_for(connection, game_id)) is None:
            raise Outdated
    return hunt_id


async def open_hunt(context: Context, game_id: int, member: Member, place: Place) -> None:
    """Open a hunt with the fleet as placed. It replaces any failed try, which nobody has joined."""
    _require_hunters(place)
    await hunts.discount_deleted_posts(context, member.id, place)
    await opening.require_place(context, HUNT, place)
    async with context.database.write([member.id, await hunt_for(context, game_id)]) as connection:
        asked = (await connection.execute(select(hunt_drafts).filter_by(game_id=game_id))).first()
        if asked is None:
            raise Outdated
        draft = await matches.load_in(context, connection, game_id)
        setup.require_placing(draft, matches.side_of(draft, member.id))
        check_fleet(draft.rules, fleet := draft.game.fleets[0])
        await events.drop(connection, asked.hunt_id, HUNT)
        hunt = opening.plan(
            context, HUNT, place, draft.rules, id=asked.hunt_id, minutes=asked.minutes
        )
        await opening.add(context, connection, hunt, member)
        await hunts.add_fleet(connection, hunt, fleet, is_hand_placed=True)


async def post_hunt(context: Context, game_id: int, member: Member, place: Place) -> None:
    """Open a hunt from the touch board, where there is no click to answer, and have it posted."""
    key = PostKey(HUNT, await hunt_for(context, game_id), place.guild_id)
    await context.venue.show_post(key)  # An earlier try may have gone out just before a crash.
    if place.has_bot and place.channel_id and not await _is_up(context, key):
        await access.require_may_command(context, place, member.id)
        await open_hunt(context, game_id, member, place)
        await context.venue.show_post(key, is_new=True)
    if not await _is_up(context, key):
        await hunts.take_back(context, key.subject)
        raise NotNow(
            phrase("I can't post there. Your fleet is kept: tap **Start battle** in Discord.")
        )


@posting.once_sent(HUNT)
async def _finish(context: Context, connection: Connection, sent: KeptPost) -> None:
    """End any game in which a hunt's fleet was placed, now that its post is public."""
    if not sent.message_id:
        return
    await events.note(connection, sent.key.subject, place_kind=sent.place.kind.value)
    await changes.note_change(connection, sent.place.guild_id)
    placed_in = select(hunt_drafts.c.game_id).filter_by(hunt_id=sent.key.subject)
    game_id = await connection.scalar(placed_in)
    draft = await lobby.readable(context, connection, game_id) if game_id else None
    if draft and not draft.is_over:
        ready = draft.with_seat(0, replace(draft.seats[0], ready=True))
        hidden = matches.ended(ready, Ending.HIDDEN, None, context.now())
        await matches.commit_in(context, connection, draft, hidden)


@hooks.TIDYING.listen
async def _forget_finished_drafts(connection: Connection, now: datetime) -> None:
    rows = games_table.c
    is_being_placed = exists().where(rows.id == hunt_drafts.c.game_id, rows.ended_at.is_(None))
    await connection.execute(delete(hunt_drafts).where(~is_being_placed))


def _require_hunters(place: Place) -> None:
    if place.kind is PlaceKind.BOT_DM:
        raise NotNow(phrase("Nobody here could hunt your fleet. Hide it in a server or a chat."))


async def _hunt_for(connection: Connection, game_id: int) -> int | None:
    hunt_id: int | None = await connection.scalar(
        select(hunt_drafts.c.hunt_id).filter_by(game_id=game_id)
    )
    return hunt_id


async def _earlier_draft(context: Context, connection: Connection, new: Match) -> Match | None:
    """The member's unfinished fleet in this channel. One for other rules is withdrawn instead."""
    listings = await games.open_of(connection, new.players[0])
    for listing in lobby.in_the_way_of(new, listings, new.place):
        if draft := await lobby.readable(context, connection, listing.id):
            if draft.rules == new.rules:
                return draft
            await matches.withdraw(context, connection, draft)
    return None


async def _is_up(context: Context, key: PostKey) -> bool:
    post = await posting.load(context, key)
    return bool(post and post.message_id)
