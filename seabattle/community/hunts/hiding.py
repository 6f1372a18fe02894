"""Placing the fleet for an open hunt, in a game that never leaves setup.

That game ends only once the hunt's post is known to be public, so no failure costs the fleet.
"""

from dataclasses import replace

from seabattle.community.hunts import hunting
from seabattle.engine import RuleSet, check_fleet, rules_for
from seabattle.model import Ending, Member, Mode, Place, PlayerAction
from seabattle.model.hunts import Starter
from seabattle.model.match import Match
from seabattle.model.refusals import Outdated
from seabattle.modes import find_mode
from seabattle.sessions import battles, lobby, matches, setup
from seabattle.sessions.context import Context
from seabattle.storage import games, hunters
from seabattle.storage.database import Connection


async def begin(
    context: Context, member: Member, place: Place, rule_set: RuleSet, minutes: int
) -> int:
    """Start placing a hunt's fleet, or resume one here for the same rules. Returns the game id."""
    await hunting.require_place(context, place, is_hand_placed=True)
    seats = find_mode(Mode.HIDING).seats_for(member)
    new = matches.dealt(context, Mode.HIDING, place, rules_for(rule_set), seats)
    async with context.database.write([member.id]) as connection:
        draft = await _earlier_draft(context, connection, new)
        if draft is None:
            await lobby.require_room(connection, member.id)
            draft = await matches.add(context, connection, new)
        earlier = await hunters.starter_placing(connection, member.id, draft.id)
        hunt_id = earlier.hunt_id if earlier else hunting.new_id(context)
        starter = Starter(hunt_id, member.id, place.guild_id, member.name, minutes, draft.id)
        await hunting.require_room(connection, starter, place)
        await hunters.put_starter(connection, starter)
    return draft.id


async def hunt_for(context: Context, user_id: int, game_id: int) -> int | None:
    """The id of the hunt whose fleet is placed in this game, even before that hunt opens."""
    async with context.database.read() as connection:
        starter = await hunters.starter_placing(connection, user_id, game_id)
    return starter.hunt_id if starter else None


async def open_hunt(context: Context, hunt_id: int, member: Member, place: Place) -> None:
    """Open a hunt with the fleet as placed. It replaces any failed try, which nobody has joined."""
    await hunting.require_place(context, place, is_hand_placed=True)
    async with context.database.write([member.id, hunt_id]) as connection:
        starter = await hunters.starter_of(connection, hunt_id)
        if starter is None or starter.game_id is None:
            raise Outdated
        draft = await matches.load_in(context, connection, starter.game_id)
        battles.require_action(draft, PlayerAction.HIDE_FLEET)
        setup.require_placing(draft, matches.side_of(draft, member.id))
        check_fleet(draft.rules, fleet := draft.game.fleets[0])
        starter = starter._replace(guild_id=place.guild_id, name=member.name)
        await hunting.open_in(context, connection, starter, place, draft.rules, fleet)


async def finish(context: Context, connection: Connection, hunt_id: int) -> None:
    """End the game in which a hunt's fleet was placed, if there is one."""
    starter = await hunters.starter_of(connection, hunt_id)
    if starter is None or starter.game_id is None:
        return
    draft = await lobby.readable(context, connection, starter.game_id)
    if draft and not draft.is_over:
        ready = draft.with_seat(0, replace(draft.seats[0], ready=True))
        hidden = matches.ended(ready, Ending.HIDDEN, None, context.now())
        await matches.commit_in(context, connection, draft, hidden)


async def _earlier_draft(context: Context, connection: Connection, new: Match) -> Match | None:
    """The member's unfinished fleet in this channel. One for other rules is withdrawn instead."""
    listings = await games.open_of(connection, new.players[0])
    for listing in lobby.in_the_way_of(new, listings, new.place):
        if draft := await lobby.readable(context, connection, listing.id):
            if draft.rules == new.rules:
                return draft
            await matches.withdraw(context, connection, draft)
    return None
