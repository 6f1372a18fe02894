"""Each member's training position, answer and run."""

import json

from sqlalchemy import select, update

from seabattle.engine import Chart, Outcome, Rules, RuleSet, Shot, parse_square, rules_for
from seabattle.engine.fleets import placements
from seabattle.model.trainees import Trainee
from seabattle.storage.database import Connection, insert_once
from seabattle.storage.tables import trainees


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
