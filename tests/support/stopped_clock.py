"""The core with no scheduler, on a clock that tests set to the very moment of a limit."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from random import Random

from seabattle.hosting.installation import Installation
from seabattle.model import Member, Place
from tests.support.databases import create_tables

ANN, BOB, CAT = Member(1, "ann"), Member(2, "bob"), Member(3, "cat")
HERE, THERE = Place(5, 6), Place(5, 7)
START = datetime(2026, 5, 1, 12, tzinfo=UTC)
MOMENT, HOUR, DAY = timedelta(milliseconds=1), timedelta(hours=1), timedelta(days=1)


def go_to(context, moment):
    context.now = lambda: moment


def members(count):
    return [Member(100 + number, f"member {number}") for number in range(count)]


@asynccontextmanager
async def stopped_core(folder):
    create_tables(installation := Installation(folder))
    async with installation.open(lambda: START, Random(1)) as context:
        yield context
