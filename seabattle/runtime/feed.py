"""Telling front ends that a game or an event has changed, whoever changed it.

The feed says only that a subject is at some version. A listener then reads the view that it is
entitled to, so the feed can carry no secret.
"""

import logging
from collections.abc import Iterable
from datetime import datetime
from typing import Protocol

from cachetools import LRUCache
from sqlalchemy import Table, select

from seabattle.db.database import Connection, Database
from seabattle.model import Shards, Subject
from seabattle.runtime import hooks

log = logging.getLogger(__name__)

_IDS_AT_A_TIME = 5000


class Listener(Protocol):
    def changed(self, subject: Subject, version: int) -> None:
        """Start showing a change, and return at once. The same version may be announced again."""

    def watched(self) -> Iterable[Subject]:
        """The subjects for which it also wants to hear of other processes' changes."""


class Feed:
    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self._announced: LRUCache[Subject, int] = LRUCache(20_000)
        self._page_only: LRUCache[int, int | None] = LRUCache(20_000)

    def latest(self, subject: Subject) -> int:
        """The last version of a subject that was announced, or -1 if none was lately."""
        return self._announced.get(subject, -1)

    def note_page_only(self, match_id: int, version: int | None) -> None:
        """Record that Discord has nothing to show for this version of a game, or with None, has.

        That is so of an unfinished game that is played wholly on the page, with no public message.
        """
        self._page_only[match_id] = version

    def is_page_only(self, match_id: int) -> bool:
        """Whether Discord has nothing to show for a game's latest version, so need not read it."""
        return self._page_only.get(match_id) == self.latest(Subject.game(match_id))

    def announce(self, subject: Subject, version: int) -> None:
        """Tell every listener of a committed version, unless it or a later one was announced."""
        if version <= self.latest(subject):
            return
        self._announced[subject] = version
        for listener in self.listeners:
            try:
                listener.changed(subject, version)
            except Exception:  # The move is stored, so it must not look as if it failed.
                log.exception("%s: a listener failed", subject)

    async def poll(self, database: Database, shards: Shards, now: datetime) -> None:
        """Announce other processes' changes. It polls, as LISTEN does not work through a pooler."""
        watched = {one for listener in self.listeners for one in listener.watched()}
        async with database.read() as connection:
            found = await hooks.CHANGED_ELSEWHERE.run(connection, watched, shards, now)
        for versions in found:
            for subject, version in versions.items():
                self.announce(subject, version)


async def stored_versions(
    connection: Connection, rows: Table, subjects: Iterable[Subject]
) -> dict[Subject, int]:
    """Read the versions of subjects that are rows of one table."""
    by_id = {one.id: one for one in subjects}
    found = dict[Subject, int]()
    for ids in in_batches(by_id):
        read = await connection.execute(select(rows.c.id, rows.c.version).where(rows.c.id.in_(ids)))
        found |= {by_id[row_id]: version for row_id, version in read}
    return found


def in_batches(ids: Iterable[int]) -> list[list[int]]:
    """Split ids into lists that are short enough for one query."""
    ordered = sorted(ids)
    return [ordered[at : at + _IDS_AT_A_TIME] for at in range(0, len(ordered), _IDS_AT_A_TIME)]
