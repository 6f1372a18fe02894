"""Reading places off a ranking, which each feature builds from its own table.

Nothing here numbers a whole table. A page is the first rows of an index, and a place is a count
of those ahead. `visibility` says who takes a place.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Subquery,
    and_,
    false,
    func,
    literal,
    or_,
    select,
)
from sqlalchemy.sql.operators import desc_op

from seabattle.db.connections import Query
from seabattle.db.database import Connection
from seabattle.members.tables import members
from seabattle.members.visibility import is_shown, takes_place
from seabattle.model import ANONYMOUS
from seabattle.model.seats import DELETED_NAME

Figures = dict[str, Any]


class Ranking(NamedTuple):
    """One row of figures for each member of a server, and the order that ranks them."""

    guild_id: int
    figures: Subquery
    order: list[ColumnElement[Any]]
    """The terms to sort by. Members who are equal in all of them share a place."""
    listing_order: list[ColumnElement[Any]] | None = None
    """A finer order to list rows in, where that lets an index do the sorting."""


class Standing(NamedTuple):
    place: int
    """Equal results share a place."""
    user_id: int
    """`ANONYMOUS` for someone who has a place in a finished result, but may not be named."""
    name: str
    figures: dict[str, Any]


@dataclass(frozen=True)
class Page:
    rows: list[Standing]
    own: Standing | None
    number: int
    pages: int
    entrants: int


async def page(
    connection: Connection, ranking: Ranking, number: int, size: int, caller: int | None = None
) -> Page:
    """One page, counted from 0, and the caller's own row wherever it falls.

    A page past the end gives the last one.
    """
    rows = await _rows(connection, ranking, number * size, size)
    if not rows and not number:
        return Page([], None, 0, 1, 0)
    own = await _row_of(connection, ranking, caller) if caller else None
    # The first page begins with first place, and no count is needed to say so.
    entrants, (first_place, own_place) = await _count(
        connection, ranking, rows[0] if rows and number else None, own
    )
    pages = max(1, -(-entrants // size))
    if not rows:
        return await page(connection, ranking, min(pages, number) - 1, size, caller)
    names = await _names(connection, ranking, [*rows, own] if own else rows)
    shown = _placed(ranking, rows, names, number * size, first_place)
    mine = Standing(own_place, own["user_id"], names.get(own["user_id"], ""), own) if own else None
    return Page(shown, mine, number, pages, entrants)


async def stretch(
    connection: Connection, ranking: Ranking, skip: int, size: int, after: Standing | None = None
) -> list[Standing]:
    """The next `size` rows of a ranking, with no counting. `after` is the last row skipped."""
    if not (rows := await _rows(connection, ranking, skip, size)):
        return []
    place = after.place if after and _are_level(ranking, after.figures, rows[0]) else skip + 1
    return _placed(ranking, rows, await _names(connection, ranking, rows), skip, place)


async def place_of(
    connection: Connection, ranking: Ranking, user_id: int
) -> tuple[Standing | None, int]:
    """A member's standing, if they have one, and the number of entrants. The name is left empty."""
    own = await _row_of(connection, ranking, user_id)
    entrants, (place,) = await _count(connection, ranking, own)
    return Standing(place, user_id, "", own) if own else None, entrants


def _entrants(ranking: Ranking, *columns: Any) -> Query:
    figures, guild_id = ranking.figures.c, ranking.guild_id
    if "counted" in figures:
        has_place = takes_place(guild_id, figures.user_id, figures.counted)
    else:
        has_place = is_shown(guild_id, figures.user_id)
    return select(*columns).select_from(ranking.figures).where(has_place)


def _terms(ranking: Ranking) -> dict[str, Any]:
    """The ranking's sort terms, by the labels that they have in a row."""
    return {f"term_{index}": term for index, term in enumerate(ranking.order)}


def _with_figures(ranking: Ranking) -> Query:
    terms = (term.element.label(name) for name, term in _terms(ranking).items())
    return _entrants(ranking, ranking.figures, *terms)


async def _rows(connection: Connection, ranking: Ranking, skip: int, size: int) -> list[Figures]:
    order = *(ranking.listing_order or ranking.order), ranking.figures.c.user_id
    query = _with_figures(ranking).order_by(*order).offset(skip).limit(size)
    return [row._asdict() for row in await connection.execute(query)]


async def _row_of(connection: Connection, ranking: Ranking, user_id: int) -> Figures | None:
    own = ranking.figures.c.user_id
    query = _with_figures(ranking).where(own == user_id, is_shown(ranking.guild_id, own))
    row = (await connection.execute(query)).first()
    return row._asdict() if row else None


async def _count(
    connection: Connection, ranking: Ranking, *rows: Figures | None
) -> tuple[int, list[int]]:
    """Count the entrants and find each row's place, in one query. A row of None gets place 1."""
    ahead = (func.count().filter(_is_ahead(ranking, row)) if row else literal(0) for row in rows)
    entrants, *counts = (await connection.execute(_entrants(ranking, func.count(), *ahead))).one()
    return entrants, [count + 1 for count in counts]


def _is_ahead(ranking: Ranking, row: Figures) -> ColumnElement[bool]:
    """A condition for entrants who rank above a row, comparing the sort terms in order."""
    ahead: ColumnElement[bool] = false()
    for name, term in reversed(_terms(ranking).items()):
        theirs, own = term.element, literal(row[name])
        better = theirs > own if term.modifier is desc_op else theirs < own
        ahead = or_(better, and_(theirs == own, ahead))
    return ahead


async def _names(
    connection: Connection, ranking: Ranking, rows: Sequence[Figures]
) -> dict[int, str]:
    """The names of those of these members who may be named."""
    ids = [row["user_id"] for row in rows]
    query = select(members.c.user_id, members.c.name).where(
        members.c.guild_id == ranking.guild_id,
        members.c.user_id.in_(ids),
        is_shown(ranking.guild_id, members.c.user_id),
    )
    # Only a row in a finished result can belong to someone who may not.
    unknown = {row["user_id"]: "" for row in rows if not row.get("counted")}
    return unknown | dict((await connection.execute(query)).all())


def _placed(
    ranking: Ranking, rows: Sequence[Figures], names: Mapping[int, str], skipped: int, place: int
) -> list[Standing]:
    """Turn rows into standings, where ties share a place. `place` is the first row's."""
    placed = []
    for index, row in enumerate(rows):
        if index and not _are_level(ranking, rows[index - 1], row):
            place = skipped + index + 1
        user_id = row["user_id"] if row["user_id"] in names else ANONYMOUS
        placed.append(Standing(place, user_id, names.get(user_id, DELETED_NAME), row))
    return placed


def _are_level(ranking: Ranking, one: Figures, other: Figures) -> bool:
    return all(one[name] == other[name] for name in _terms(ranking))
