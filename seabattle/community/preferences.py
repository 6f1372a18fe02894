"""A member's settings."""

from contextlib import suppress
from datetime import timedelta

from seabattle.engine import CLASSIC, Level, Rules
from seabattle.model import Preferences
from seabattle.model.posts import PostKind
from seabattle.sessions.context import Context
from seabattle.storage import corrections, games, hunters, players, posts

_SETTLING = timedelta(seconds=45)
"""Posts follow a change of mind about leaderboards once the member has stopped changing it."""


async def of(context: Context, user_id: int) -> Preferences:
    async with context.database.read() as connection:
        return await players.preferences(connection, user_id)


async def change(context: Context, user_id: int, name: str, on: bool) -> Preferences:
    """Set one field of `Preferences`, and have the messages that it affects redrawn."""
    now = context.now()
    async with context.database.write([user_id]) as connection:
        await players.set_preference(connection, user_id, name, on)
        if name == "text_mode":
            for listing in await games.open_of(connection, user_id):
                await games.note(connection, listing.id, redraw_at=now)
        elif name == "listed":
            await corrections.of_member(connection, user_id, now + _SETTLING, can_wait=True)
            hunted = posts.about(PostKind.HUNT, await hunters.hunts_known_to(connection, user_id))
            await posts.request_edit(connection, hunted, now + _SETTLING, can_wait=True)
        return await players.preferences(connection, user_id)


async def language_of(context: Context, user_id: int) -> str | None:
    """The language that the member has chosen, if any."""
    with suppress(KeyError):
        return context.languages[user_id]
    context.languages[user_id] = code = await players.language(context.database, user_id)
    return code


async def choose_language(context: Context, user_id: int, code: str | None) -> None:
    async with context.database.write([user_id]) as connection:
        await players.set_language(connection, user_id, code)
    context.languages[user_id] = code


async def usual_game(context: Context, user_id: int) -> tuple[Rules, Level]:
    """The rules and level that the member last chose from a menu, on either front end."""
    async with context.database.read() as connection:
        return await players.usual_game(connection, user_id) or (CLASSIC, CLASSIC.default_level)


async def choose_usual_game(context: Context, user_id: int, rules: Rules, level: Level) -> None:
    if await usual_game(context, user_id) != (rules, level):
        async with context.database.write([user_id]) as connection:
            await players.set_usual_game(connection, user_id, rules, level)
