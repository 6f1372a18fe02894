"""psycopg's setup. No state outlasts a transaction, so a pooler may share connections."""

import asyncio
from typing import Any

from psycopg import AsyncConnection, OperationalError
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import URL


class ImpatientConnection(AsyncConnection[Any]):
    """A connection that gives up on a statement after `statement_seconds`.

    The server's own `statement_timeout` would not do: poolers refuse it or pass it on to other
    clients, and a server that has frozen does not enforce it. psycopg has no setting for this, but
    it makes every exchange through `wait`, which is not in its documentation.
    """

    statement_seconds: float | None = None

    async def wait(self, *args: Any, **options: Any) -> Any:
        try:
            async with asyncio.timeout(self.statement_seconds):
                return await super().wait(*args, **options)
        except TimeoutError:
            raise OperationalError(f"no answer within {self.statement_seconds} seconds") from None


def engine_options(
    url: URL, connect_seconds: int, statement_seconds: float | None
) -> dict[str, Any]:
    async def connect(*args: Any, **options: Any) -> ImpatientConnection:
        connection = await ImpatientConnection.connect(*args, **options)
        connection.statement_seconds = statement_seconds
        return connection

    given = conninfo_to_dict(str(url.query.get("conninfo", "")))
    return {
        "connect_args": {
            "async_creator_fn": connect,
            "connect_timeout": given.get("connect_timeout", connect_seconds),
            "client_encoding": "utf8",
            "prepare_threshold": None,  # A prepared statement stays on one server connection.
        },
        "pool_pre_ping": True,  # Finds the connections that a server restart broke.
        "use_native_hstore": False,
    }
