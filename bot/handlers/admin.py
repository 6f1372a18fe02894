"""Commands for those who manage a server."""

import discord

from bot import permissions
from bot.delivery.channels import permissions_in
from bot.delivery.failures import Undelivered
from bot.handlers.call import Call
from bot.permissions import Need
from bot.screens.admin import daily_state, permissions_state
from bot.screens.screen import lines
from bot.screens.wording import plain
from seabattle.sessions import battles, daily_posts, lobby
from seabattle.sessions.local_time import parse_time, parse_zone
from seabattle.sessions.model import NO_SERVER, Listing, Server
from seabattle.sessions.refusals import NoGame, NotNow, NotYours

_GAMES_NAMED = 10
_TAKES_NO_POSTS = (discord.ForumChannel, discord.CategoryChannel)


async def daily(
    call: Call,
    channel_id: int | None,
    time: str | None,
    zone: str | None,
    role: discord.Role | None,
) -> None:
    _require_manager(call)
    minute = None if time is None else parse_time(time)
    zone = None if zone is None else parse_zone(zone)
    if role and role.id == call.place.guild_id:
        raise NotNow("I don't ping everyone. Pick a role that members can choose to have.")
    guild_id = call.place.guild_id
    if channel_id is None:
        current = (await daily_posts.settings(call.context, guild_id)).channel_id
        channel_id = current if current and await _find(call, current) else call.place.channel_id
    channel, held = await _find(call, channel_id), await _held(call, channel_id)
    if isinstance(channel, _TAKES_NO_POSTS):
        raise NotNow("That kind of channel takes no messages. Pick a text channel.")
    if held is None:
        raise NotNow("I can't see that channel. Give me **View Channel** there, then try again.")
    blocking = permissions.blocking(held, isinstance(channel, discord.Thread))
    helpful = (permissions.ATTACH, permissions.HISTORY)
    lacking = blocking + [need for need in permissions.missing(held) if need in helpful]
    state = permissions_state(channel_id, lacking) if lacking else None
    if blocking:
        raise NotNow(lines(state, "Nothing was changed. Grant those, then try again."))
    server = await daily_posts.schedule(
        call.context, guild_id, channel_id, minute, zone, role.id if role else None
    )
    await call.reply.private(lines(daily_state(server), state, await _ping_warning(call, server)))


async def daily_off(call: Call) -> None:
    _require_manager(call)
    was_on = await daily_posts.stop(call.context, call.place.guild_id)
    done = "The daily post is off now." if was_on else "The daily post was off already."
    await call.reply.private(f"{done} Members can still play with `/seabattle daily`.")


async def check(call: Call) -> None:
    _require_manager(call)
    server = await daily_posts.settings(call.context, call.place.guild_id)
    channels = dict.fromkeys(filter(None, (call.place.channel_id, server.channel_id)))
    states = [permissions_state(one, await _lacking(call, one)) for one in channels]
    await call.reply.private(lines(*states, daily_state(server), await _ping_warning(call, server)))


async def end(call: Call, player: discord.User | discord.Member | None) -> None:
    _require_manager(call)
    stuck = _stuck_game(
        call, await battles.open_in_server(call.context, call.place.guild_id), player
    )
    async with call.app.boards.lock(stuck.id):
        match = await battles.void(call.context, stuck.id)
        await call.reply.private(f"{_players(stuck)}: the game is void, and counts for nobody.")
        if match:
            await call.app.boards.redraw(match)


def _stuck_game(
    call: Call, listings: list[Listing], player: discord.User | discord.Member | None
) -> Listing:
    if player:
        listings = [one for one in listings if player.id in (one.player_0, one.player_1)]
    here = [one for one in listings if one.place == call.place]
    # A named player's game may be in a channel that no longer exists.
    candidates = here or (listings if player else [])
    if not candidates:
        raise NoGame(
            "They have no unfinished game in this server."
            if player
            else "There is no unfinished game in this channel. Name a `player` to look elsewhere."
        )
    if player and here:
        return lobby.game_here(here, call.place) or here[0]
    if len(candidates) > 1:
        named = (f"- {_players(one)} in <#{one.channel_id}>" for one in candidates[:_GAMES_NAMED])
        raise NotNow(lines("Which game? Run this in its channel, naming a `player`.", *named))
    return candidates[0]


def _players(listing: Listing) -> str:
    return " vs ".join(plain(name) for name in (listing.name_0, listing.name_1) if name)


def _require_manager(call: Call) -> None:
    if call.place.guild_id == NO_SERVER or not call.interaction.permissions.manage_guild:
        raise NotYours(
            "That needs the **Manage Server** permission. Ask one of this server's admins."
        )


async def _find(call: Call, channel_id: int) -> object:
    try:
        return await call.app.channels.look_up(channel_id)
    except Undelivered as failure:
        if failure.lasting:
            return None
        raise


async def _held(call: Call, channel_id: int) -> discord.Permissions | None:
    if channel_id == call.place.channel_id:
        return call.interaction.app_permissions
    return permissions_in(await _find(call, channel_id))


async def _lacking(call: Call, channel_id: int) -> list[Need] | None:
    held = await _held(call, channel_id)
    return None if held is None else permissions.missing(held)


async def _ping_warning(call: Call, server: Server) -> str | None:
    guild = call.interaction.guild
    if not (guild and server.role_id and server.channel_id):
        return None
    role, held = guild.get_role(server.role_id), await _held(call, server.channel_id)
    if role is None or role.mentionable or (held and held.mention_everyone):
        return None
    return (
        "⚠️ That role's ping won't sound. In its settings, allow anyone to mention it, "
        "or give me **Mention Everyone** in that channel."
    )
