"""Declaring a table, with what it holds on members and what its times mean.

Export, deletion, tidying, the scheduler and clock repair all work from these declarations. Any
change to a table needs a migration in `migrations/versions`.
"""

from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Dialect,
    Index,
    Integer,
    MetaData,
    Table,
    TypeDecorator,
    text,
)
from sqlalchemy.schema import SchemaItem

metadata = MetaData()

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Instant(TypeDecorator[datetime]):
    """An aware datetime as Unix milliseconds, which both databases compare alike."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // _MILLISECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MILLISECOND


def as_stored(moment: datetime) -> datetime:
    """A time cut to the millisecond, so that it equals itself when it is read back."""
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


class MemberData(Enum):
    """What a table holds on members, which decides what export and deletion do with it."""

    NONE = auto()
    """It has no member's id or name."""
    OWN_ROWS = auto()
    """Each row is about the member in its `user_id`. It is exported, and deleted with them."""
    OWN_ROWS_KEPT = auto()
    """Like `OWN_ROWS`, but its feature deletes a row later, once it has no more need of it."""
    RESULTS = auto()
    """Like `OWN_ROWS`, but a row that counts in a finished result stays, under no id or name.

    If the table has a `counted` column, that says which rows do. See `members/visibility.py`.
    """
    SHARED_ROWS = auto()
    """A row can be about two members, so `seabattle.privacy` has rules for this table alone."""


class Repair(Enum):
    """What happens to a stored time that lies in the future after the clock is put back."""

    NONE = auto()
    """It stays, since someone chose it, or it is only history."""
    TO_NOW = auto()
    TO_NOW_IF_DATE_IS_SURE = auto()
    """For work that goes by the date, and so must not be done while the date is in doubt."""
    RESTART_TIMER = auto()
    """The timer starts again now, with the time that it had left. See `timer_columns`."""
    BY_HOOK = auto()
    """The table's own folder repairs it, in `hooks.CLOCK_PUT_BACK`."""


def table(name: str, *items: SchemaItem, member_data: MemberData, **options: Any) -> Table:
    """Declare a table. If it has a `guild_id`, a row is deleted along with that server's data."""
    return Table(name, metadata, *items, info={"member_data": member_data}, **options)


def tables_with(*kinds: MemberData) -> list[Table]:
    return [one for one in metadata.sorted_tables if one.info["member_data"] in kinds]


def time_column(name: str, repair: Repair = Repair.NONE, **options: Any) -> Column[datetime]:
    return Column(name, Instant, info={"repair": repair}, **options)


def due_column(name: str, repair: Repair = Repair.TO_NOW) -> Column[datetime]:
    """Declare a column that says when a row next needs work. `jobs.when_due` says what work."""
    return Column(name, Instant, info={"repair": repair, "is_due": True})


def expiry_column(name: str, **options: Any) -> Column[datetime]:
    """Declare a column that says when a row is no longer needed. It is deleted within an hour."""
    return Column(name, Instant, info={"repair": Repair.NONE, "is_expiry": True}, **options)


def timer_columns() -> list[Column[datetime]]:
    """Declare the columns that hold a `Timer`. It is running for as long as `wake_at` is set."""
    since = time_column("timer_since", Repair.RESTART_TIMER)
    return [since, time_column("deadline"), due_column("wake_at")]


def columns_with(**declared: object) -> list[Column[Any]]:
    """Every table's columns that were declared so, as in `columns_with(is_due=True)`."""
    columns = (column for one in metadata.sorted_tables for column in one.c)
    return [column for column in columns if declared.items() <= column.info.items()]


def key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def count(name: str) -> Column[Any]:
    return Column(name, Integer, nullable=False, server_default="0")


def sparse(name: str, *columns: str) -> Index:
    """An index of only the rows whose last indexed column is set."""
    return partial_index(name, f"{columns[-1]} IS NOT NULL", *columns)


def partial_index(name: str, condition: str, *columns: str, unique: bool = False) -> Index:
    where = text(condition)
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)
