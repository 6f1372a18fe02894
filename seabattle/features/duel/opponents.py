"""Whom a member can challenge, and finding them from the page, which has no menu of members."""

from sqlalchemy import select, true

from seabattle.language import phrase
from seabattle.members import access, visibility
from seabattle.members.tables import members
from seabattle.model import Member, Place
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play.mode import modes_where
from seabattle.play.tables import games, in_server_by_member
from seabattle.runtime.context import Context
from seabattle.runtime.queues import JobQueue

MOST_SUGGESTED = 8
_GAMES_LOOKED_AT = 200
_SEARCH_QUEUE = JobQueue(most=20, most_each=1)


def require_challengeable(*, is_bot: bool, is_in_server: bool) -> None:
    if is_bot:
        raise NotNow(phrase("Bots can't take challenges."), next_step=NextStep.NEW_GAME)
    if not is_in_server:
        raise NotNow(phrase("They aren't in this server. Challenge one of its members."))


async def find(context: Context, place: Place, user_id: int) -> Member:
    """The member of a channel's server who has this id, or a refusal to challenge them."""
    found = await context.venue.find_member(place, user_id)
    require_challengeable(is_bot=bool(found and found.is_bot), is_in_server=found is not None)
    assert found is not None
    return found.member


async def search(context: Context, place: Place, user_id: int, text: str) -> list[Member]:
    """The other members of a channel's server whose names begin with some text."""
    await access.require_in_channel(context, place, user_id)
    async with _SEARCH_QUEUE.slot(context, user_id):
        found = await context.venue.search_members(place.guild_id, text)
    return [one for one in found if one.id != user_id]


async def suggested(
    context: Context, place: Place, user_id: int
) -> tuple[list[Member], list[Member]]:
    """A member's latest opponents in a server, and the others who have lately played there.

    Private duels are left out, since their players may know each other only by an alias.
    """
    await access.require_in_channel(context, place, user_id)
    rows, guild_id = games.c, place.guild_id
    is_open_play = rows.mode.not_in(modes_where(lambda mode: mode.has_own_places))
    latest = (
        select(rows.player_0, rows.player_1)
        .where(rows.ended_at.is_not(None), is_open_play)
        .where(rows.started_at.is_not(None))
        .order_by(rows.ended_at.desc())
        .limit(_GAMES_LOOKED_AT)
    )
    is_own_duel = (rows.player_1 == user_id) | ((rows.player_0 == user_id) & (rows.player_1 > 0))
    own_duels = latest.where(is_own_duel, in_server_by_member(guild_id))
    anyones = latest.where(rows.guild_id == guild_id)
    is_shown = visibility.is_shown(guild_id, members.c.user_id)
    lists: list[list[Member]] = []
    async with context.database.read_slowly() as connection:
        seen = {user_id}
        for query, may_be_listed in ((own_duels, true()), (anyones, is_shown)):
            seats = (one for row in await connection.execute(query) for one in row)
            ids = [one for one in dict.fromkeys(seats) if one and one not in seen]
            known = select(members.c.user_id, members.c.name).filter_by(guild_id=guild_id)
            known = known.where(members.c.user_id.in_(ids), may_be_listed)
            names = dict((await connection.execute(known)).all())
            lists.append([Member(one, names[one]) for one in ids if one in names][:MOST_SUGGESTED])
            seen.update(ids)
    return lists[0], lists[1]
