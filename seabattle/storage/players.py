"""Members' preferences and last known names."""

from sqlalchemy import bindparam, select, update

from seabattle.engine import Level, Rules, RuleSet, rules_for
from seabattle.model import NO_GUILD, Member, Place, Preferences
from seabattle.storage import traces
from seabattle.storage.database import Connection, Database, insert_once, upsert
from seabattle.storage.tables import exclusions, members, players, servers
from seabattle.storage.traces import Trace

_LANGUAGE = select(players.c.language).where(players.c.user_id == bindparam("user"))


def preferences_from(
    text_mode: bool | None, pings: bool | None, listed: bool | None
) -> Preferences:
    """Build preferences from their columns. NULL means never set, and gives the default."""
    return Preferences(text_mode is True, pings is not False, listed is not False)


async def preferences(connection: Connection, user_id: int) -> Preferences:
    query = select(players.c.text_mode, players.c.pings, players.c.listed)
    row = (await connection.execute(query.where(players.c.user_id == user_id))).first()
    return preferences_from(*row) if row else Preferences()


async def set_preference(connection: Connection, user_id: int, name: str, on: bool) -> None:
    await upsert(connection, players, user_id=user_id, **{name: on})


async def language(database: Database, user_id: int) -> str | None:
    row = await database.row_by_key(_LANGUAGE, {"user": user_id})
    return row["language"] if row else None


async def set_language(connection: Connection, user_id: int, code: str | None) -> None:
    await upsert(connection, players, user_id=user_id, language=code)


async def remember(connection: Connection, guild_id: int, user_id: int, name: str) -> None:
    """Store a member's name in a server, and mark that server as still in use."""
    if guild_id != NO_GUILD:
        await _put_name(connection, guild_id, user_id, name)
        await upsert(connection, servers, guild_id=guild_id, left_at=None)


async def remember_in(connection: Connection, place: Place, member: Member) -> None:
    """Like `remember`, but only in a server with leaderboards. Also note if it lacks the bot."""
    if place.server_id:
        await _put_name(connection, place.guild_id, *member)
        await upsert(
            connection,
            servers,
            guild_id=place.guild_id,
            left_at=None,
            without_bot=not place.has_bot,
        )


async def name_in(connection: Connection, guild_id: int, user_id: int) -> str | None:
    query = select(members.c.name).where(
        members.c.guild_id == guild_id, members.c.user_id == user_id
    )
    name: str | None = await connection.scalar(query)
    return name


async def _put_name(connection: Connection, guild_id: int, user_id: int, name: str) -> None:
    """Store a member's name. One who was excluded before deleting their data is excluded again."""
    key = {"guild_id": guild_id, "user_id": user_id}
    if (await connection.execute(update(members).filter_by(**key).values(name=name))).rowcount:
        return
    await upsert(connection, members, **key, name=name)
    if await traces.take(connection, Trace.EXCLUSION, user_id, guild_id):
        await insert_once(connection, exclusions, **key)


async def usual_game(connection: Connection, user_id: int) -> tuple[Rules, Level] | None:
    text = await connection.scalar(select(players.c.usual_game).filter_by(user_id=user_id))
    if text is None:
        return None
    level, rule_set, *options = text.split()
    rules = rules_for(RuleSet(rule_set), *(option == "1" for option in options))
    return rules, Level(level)


async def set_usual_game(connection: Connection, user_id: int, rules: Rules, level: Level) -> None:
    text = f"{level} {rules.rule_set} {rules.touching:d} {rules.extra_shot:d} {rules.salvo:d}"
    await upsert(connection, players, user_id=user_id, usual_game=text)
