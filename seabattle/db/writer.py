"""A process's one writer. Changes that are waiting together share a commit, and so a disk flush.

Each change is still all or nothing, and none returns until that commit has succeeded.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import BigInteger, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from seabattle.db.connections import driver_of, reporting_failure, run_brief
from seabattle.db.engines import connect
from seabattle.model import StorageUnavailable, Subject

MOST_IN_A_BATCH = 64
"""The most changes in one commit. The first waits for the rest, so a burst is split up."""
_CHANGED = "changed subjects"


@dataclass
class _Batch:
    """One transaction, and how it ended."""

    connection: AsyncConnection
    changes: int = 0
    failure: StorageUnavailable | None = None


class Writer:
    """Runs changes in turn on one connection, as pooled SQLite writers time out on each other."""

    def __init__(self, engine: AsyncEngine) -> None:
        self.listeners: set[Callable[[Subject, int], None]] = set()
        """Functions to call after a commit, with each changed subject and its new version."""
        self._engine = engine
        self._queue = asyncio.Lock()
        self._waiting = 0
        self._batch: _Batch | None = None
        self._kept: AsyncConnection | None = None
        """SQLite's connection between batches. The pool takes longer than a shot's UPDATE does."""
        self._failure: StorageUnavailable | None = None

    @asynccontextmanager
    async def change(self, locking: Iterable[int]) -> AsyncIterator[AsyncConnection]:
        # Locks taken by several changes in turn could deadlock with another process's.
        locks = sorted(set(locking)) if self._engine.dialect.name == "postgresql" else []
        changed: dict[Subject, int] = {}
        async with self._turn():
            if locks:
                await self._commit()
            async with self._in_batch() as batch:
                for user_id in locks:
                    await take_lock(batch.connection, user_id)
                batch.connection.info[_CHANGED] = changed
                yield batch.connection
            if locks or not self._waiting or batch.changes >= MOST_IN_A_BATCH:
                await self._commit()
        if batch is self._batch:
            await asyncio.shield(self._commit_after_those_waiting(batch))
        if batch.failure:
            raise StorageUnavailable(batch.failure)
        for listener in self.listeners:
            for subject, version in changed.items():
                listener(subject, version)

    async def close(self) -> None:
        async with self._queue:
            await self._commit()
            if self._kept:
                await self._kept.close()
        await self._engine.dispose()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        failure_before = self._failure
        self._waiting += 1
        try:
            await self._queue.acquire()
        finally:
            self._waiting -= 1
        try:
            if self._failure is not failure_before:
                # The database failed while this change queued, so fail now rather than wait again.
                raise StorageUnavailable(self._failure)
            yield
        finally:
            self._queue.release()

    @asynccontextmanager
    async def _in_batch(self) -> AsyncIterator[_Batch]:
        """Add a change to the open batch. If it raises, only it is undone.

        The whole batch is lost if the database itself fails, or if the change is cancelled.
        """
        has_savepoint = False
        try:
            with reporting_failure():
                if self._kept:
                    self._batch, self._kept = _Batch(self._kept), None
                    await run_brief(self._batch.connection, "BEGIN IMMEDIATE")
                elif self._batch is None:
                    self._batch = _Batch(await connect(self._engine))
                else:
                    await run_brief(self._batch.connection, "SAVEPOINT change")
                    has_savepoint = True
                try:
                    yield self._batch
                except Exception:
                    if has_savepoint:
                        await self._batch.connection.exec_driver_sql("ROLLBACK TO change")
                    raise
                if has_savepoint:
                    await run_brief(self._batch.connection, "RELEASE change")
                self._batch.changes += 1
        except StorageUnavailable as failure:
            self._failure = failure
            await self._abandon(failure)
            raise
        except BaseException as error:
            if not has_savepoint or not isinstance(error, Exception):
                await self._abandon(StorageUnavailable("A change was cut short."))
            raise

    async def _commit_after_those_waiting(self, batch: _Batch) -> None:
        async with self._queue:
            if batch is self._batch:
                await self._commit()

    async def _commit(self) -> None:
        """Commit the open batch. A failure is stored on it, for each of its changes to raise."""
        if (batch := self._batch) is None:
            return
        is_kept = self._engine.dialect.name == "sqlite" and batch.connection.in_transaction()
        try:
            with reporting_failure():
                await (driver_of(batch.connection) if is_kept else batch.connection).commit()
        except BaseException as error:
            # The pool would hand the connection out again with its transaction still open.
            await asyncio.shield(batch.connection.invalidate())
            if not isinstance(error, StorageUnavailable):
                await self._abandon(StorageUnavailable("A commit was cut short."))
                raise
            self._failure = error
            await self._abandon(error)
        else:
            self._batch, self._kept = None, batch.connection if is_kept else None
            if not is_kept:
                await batch.connection.close()

    async def _abandon(self, failure: StorageUnavailable) -> None:
        batch, self._batch = self._batch, None
        if batch:
            batch.failure = failure
            with suppress(StorageUnavailable), reporting_failure():
                await asyncio.shield(batch.connection.close())


def note_change(connection: AsyncConnection, subject: Subject, version: int) -> None:
    """Have a subject's new version announced, if and when this change is committed."""
    connection.info.get(_CHANGED, {})[subject] = version


async def take_lock(connection: AsyncConnection, key: int) -> None:
    """Hold a PostgreSQL advisory lock until the transaction ends."""
    await connection.execute(select(func.pg_advisory_xact_lock(cast(key, BigInteger))))
