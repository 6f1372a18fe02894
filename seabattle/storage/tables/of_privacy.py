"""What outlasts the deletion of a member's data, so that deleting it resets no limit."""

from sqlalchemy import BigInteger, Column, Table, Text

from seabattle.storage.tables.columns import Instant, key, metadata, required, sparse

# `mark` is a keyed hash of what is limited and of the ids concerned. See `storage/traces.py`.
traces = Table(
    "traces",
    metadata,
    key("mark", Text),
    key("subject"),
    required("guild_id", BigInteger),
    Column("until", Instant),
    sparse("traces_until", "until"),
)
