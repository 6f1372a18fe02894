"""Where each member has got to in training."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from seabattle.storage.tables.columns import count, key, metadata, required

# The fields are described on `Trainee`. Neither a fleet nor the right answer is stored.
trainees = Table(
    "trainees",
    metadata,
    key("user_id"),
    required("number", Integer),
    Column("position", Text),
    Column("game_id", BigInteger),
    Column("answer", Text),
    count("run"),
    count("best_run"),
)
