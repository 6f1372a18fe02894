"""Where each member has got to in training: their position, answer and run."""

import json
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Integer, Text, select, update

from seabattle.db.database import Connection, insert_once
from seabattle.db.tables import MemberData, count, key, required, table
from seabattle.engine import Chart, Outcome, Rules, RuleSet, Shot, Square, parse_square, rules_for
from seabattle.engine.fleets import placements

NUMBERS = 1_000_000
"""Position numbers wrap round to zero here."""


class Trainee(NamedTuple):
    number: int
    """The position's number. Buttons carry it, so that a stale tap can be recognised."""
    position: Chart | None = None
    """The position to solve, or None until the first one has been found."""
    game_id: int | None = None
    """The member's own game that the position is from, unless it was generated."""
    answer: Square | None = None
    run: int = 0
    """Right answers in a row."""
    best_run: int = 0

    @property
    def owes_answer(self) -> bool:
        return self.position is not None and self.answer is None

    def given(self, position: Chart, game_id: int | None) -> "Trainee":
        number = (self.number + 1) % NUMBERS
        return self._replace(number=number, position=position, game_id=game_id, answer=None)

    def answered(self, square: Square, *, rightly: bool) -> "Trainee":
        run = self.run + 1 if rightly else 0
        return self._replace(answer=square, run=run, best_run=max(self.best_run, run))


# The fields are described on `Trainee`. Neither a fleet nor the right answer is stored.
trainees = table(
    "trainees",
    key("user_id"),
    required("number", Integer),
    Column("position", Text),
    Column("game_id", BigInteger),
    Column("answer", Text),
    count("run"),
    count("best_run"),
    member_data=MemberData.OWN_ROWS,
)


async def enrol(connection: Connection, user_id: int, number: int) -> None:
    await insert_once(connection, trainees, user_id=user_id, number=number)


async def load(connection: Connection, user_id: int) -> Trainee | None:
    row = (await connection.execute(select(trainees).where(trainees.c.user_id == user_id))).first()
    if row is None:
        return None
    position = row.position and _read_position(row.position)
    answer = row.answer and parse_square(row.answer, position.rules.size)
    return Trainee(row.number, position, row.game_id, answer, row.run, row.best_run)


async def save(connection: Connection, user_id: int, before: Trainee, after: Trainee) -> bool:
    """Store a trainee. Returns False, writing nothing, if the row no longer matches `before`."""
    written = {
        "position": after.position and _write_position(after.position),
        "answer": after.answer and str(after.answer),
    }
    result = await connection.execute(
        update(trainees)
        .where(
            trainees.c.user_id == user_id,
            trainees.c.number == before.number,
            trainees.c.answer.is_not(None) if before.answer else trainees.c.answer.is_(None),
        )
        .values(after._asdict() | written)
    )
    return result.rowcount == 1


def _write_position(chart: Chart) -> str:
    """A chart as JSON. A shot is "A1 miss" or "B3 sunk 4 B2-B3", where 4 is the ship's index."""
    rules = chart.rules
    shots = [
        f"{at} {outcome}" + (f" {rules.ships.index(sunk.kind)} {sunk}" if sunk else "")
        for at, outcome, sunk in chart.shots
    ]
    return json.dumps({"rule_set": rules.rule_set, "touching": rules.touching, "shots": shots})


def _read_position(text: str) -> Chart:
    stored = json.loads(text)
    rules = rules_for(RuleSet(stored["rule_set"]), stored["touching"])
    return Chart(rules, tuple(_read_shot(rules, *shot.split()) for shot in stored["shots"]))


def _read_shot(rules: Rules, square: str, outcome: str, kind: str = "", where: str = "") -> Shot:
    ships = placements(rules.ships[int(kind)], rules.size) if kind else ()
    sunk = next((ship for ship in ships if str(ship) == where), None)
    return Shot(parse_square(square, rules.size), Outcome(outcome), sunk)
