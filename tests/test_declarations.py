"""Every table says what it holds and what its times mean, and the shared base acts on that."""

import re
from datetime import timedelta

import pytest

from seabattle.db.tables import Instant, MemberData, Repair, columns_with, metadata, tables_with
from seabattle.engine import GRID
from seabattle.features.events import events, opening
from seabattle.features.events.arena import ARENA
from seabattle.features.events.hunt import HUNT
from seabattle.features.events.kind import KINDS
from seabattle.play.mode import MODES
from seabattle.runtime import clock_repair
from seabattle.runtime.jobs import JOBS
from tests.support.stopped_clock import ANN, DAY, HERE, START, go_to, stopped_core

every_table = pytest.mark.parametrize("table", metadata.sorted_tables, ids=str)


@every_table
def test_a_table_declares_what_it_holds_on_members(table):
    declared = table.info["member_data"]
    is_personal = any(re.fullmatch(r"(user_id|name|player)(_\d)?", one.name) for one in table.c)
    assert (declared is not MemberData.NONE) == is_personal
    is_by_member = declared not in (MemberData.NONE, MemberData.SHARED_ROWS)
    assert ("user_id" in table.c) == is_by_member
    assert "counted" not in table.c or declared is MemberData.RESULTS


def test_only_games_are_left_to_rules_of_their_own():
    assert [one.name for one in tables_with(MemberData.SHARED_ROWS)] == ["games"]


@every_table
def test_each_time_declares_how_it_is_repaired(table):
    times = [one for one in table.c if isinstance(one.type, Instant)]
    assert [one.name for one in times if "repair" not in one.info] == []


def test_each_due_time_has_one_job_and_is_repaired():
    due = columns_with(is_due=True)
    assert sorted(str(job.column) for job in JOBS if job.column is not None) == sorted(
        map(str, due)
    )
    assert [str(one) for one in due if one.info["repair"] is Repair.NONE] == []


def test_every_stored_name_of_a_mode_or_an_event_is_still_declared():
    kinds = {"hunt", "tournament", "arena", "raid"}
    assert KINDS.keys() >= kinds
    assert MODES.keys() >= kinds | {"computer", "duel", "pass-and-play", "daily", "hiding"}


@pytest.mark.parametrize("kind", [ARENA, HUNT])
async def test_an_event_timed_by_a_clock_that_ran_ahead_keeps_its_length(tmp_path, errors, kind):
    async with stopped_core(tmp_path) as context:
        go_to(context, START + DAY)
        planned = opening.plan(context, kind, HERE, GRID, minutes=15)
        await opening.open_event(context, planned, ANN)
        go_to(context, START)
        async with context.database.write() as connection:
            await clock_repair.repair(connection, context.venue.connected_shards(), START)
        assert (await events.load(context, planned.id)).ends_at == START + timedelta(minutes=15)
