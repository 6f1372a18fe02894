"""A member's settings."""

from collections.abc import MutableMapping
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import bindparam, select

from seabattle.db.database import Connection, upsert
from seabattle.engine import CLASSIC, Level, Rules, RuleSet, rules_for
from seabattle.language import phrase
from seabattle.members.tables import players
from seabattle.model import Preferences
from seabattle.model.refusals import NotYours
from seabattle.runtime import hooks
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context, PerContext
from seabattle.runtime.hooks import ShownMember

LANGUAGES = PerContext[MutableMapping[int, str | None]](lambda: expiring(60))
"""Each member's chosen language, kept for only a minute as another process may change it."""

_SETTLING = timedelta(seconds=45)
"""Posts follow a change of mind about leaderboards once the member has stopped changing it."""

_LANGUAGE = select(players.c.language).where(players.c.user_id == bindparam("user"))


async def of(context: Context, user_id: int) -> Preferences:
    async with context.database.read() as connection:
        return await load(connection, user_id)


async def require_listed(connection: Connection, user_id: int, viewer: int) -> None:
    """Refuse to show a member's stats to someone else, if they have opted out of leaderboards."""
    if viewer != user_id and not (await load(connection, user_id)).listed:
        raise NotYours(phrase("That member keeps their stats private. You can still see your own."))


async def change(context: Context, user_id: int, name: str, on: bool) -> Preferences:
    """Set one field of `Preferences`, and have the messages that it affects redrawn."""
    now = context.now()
    async with context.database.write([user_id]) as connection:
        if name == "listed":
            await hooks.VISIBILITY_CHANGING.run(connection, user_id, now)
        await upsert(connection, players, user_id=user_id, **{name: on})
        if name in ("text_mode", "remarks"):
            await hooks.DISPLAY_CHANGED.run(connection, user_id, now)
        elif name == "listed":
            shown = ShownMember(user_id, now + _SETTLING, can_wait=True)
            await hooks.VISIBILITY_CHANGED.run(connection, shown)
        return await load(connection, user_id)


async def language_of(context: Context, user_id: int) -> str | None:
    """The language that the member has chosen, if any."""
    languages = LANGUAGES.of(context)
    with suppress(KeyError):
        return languages[user_id]
    row = await context.database.row_by_key(_LANGUAGE, {"user": user_id})
    languages[user_id] = code = row["language"] if row else None
    return code


async def choose_language(context: Context, user_id: int, code: str | None) -> None:
    async with context.database.write([user_id]) as connection:
        await upsert(connection, players, user_id=user_id, language=code)
    LANGUAGES.of(context)[user_id] = code


async def usual_game(context: Context, user_id: int) -> tuple[Rules, Level]:
    """The rules and level that the member last chose from a menu, on either front end."""
    async with context.database.read() as connection:
        text = await connection.scalar(select(players.c.usual_game).filter_by(user_id=user_id))
    if text is None:
        return CLASSIC, CLASSIC.default_level
    level, rule_set, *options = text.split()
    return rules_for(RuleSet(rule_set), *(option == "1" for option in options)), Level(level)


async def choose_usual_game(context: Context, user_id: int, rules: Rules, level: Level) -> None:
    if await usual_game(context, user_id) != (rules, level):
        text = f"{level} {rules.rule_set} {rules.touching:d} {rules.extra_shot:d} {rules.salvo:d}"
        async with context.database.write([user_id]) as connection:
            await upsert(connection, players, user_id=user_id, usual_game=text)


def preferences_from(
    text_mode: bool | None, pings: bool | None, listed: bool | None, remarks: bool | None
) -> Preferences:
    """Build preferences from their columns. NULL means never set, and gives the default."""
    return Preferences(
        text_mode is True, pings is not False, listed is not False, remarks is not False
    )


async def load(connection: Connection, user_id: int) -> Preferences:
    query = select(*players.c[Preferences._fields])
    row = (await connection.execute(query.where(players.c.user_id == user_id))).first()
    return preferences_from(*row) if row else Preferences()
