"""The kinds of column and index that tables are made of."""

from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Dialect,
    Index,
    Integer,
    MetaData,
    TypeDecorator,
    text,
)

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


def key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def count(name: str) -> Column[Any]:
    return Column(name, Integer, nullable=False, server_default="0")


def sparse(name: str, *columns: str, unique: bool = False) -> Index:
    """An index of only the rows whose last indexed column is set."""
    return partial_index(name, f"{columns[-1]} IS NOT NULL", *columns, unique=unique)


def partial_index(name: str, condition: str, *columns: str, unique: bool = False) -> Index:
    where = text(condition)
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)
