"""After playing everything and deleting, a member is in no message, table or line of the log."""

import logging
import re

import pytest

from tests.support.bot.events import Arena, Raid
from tests.support.bot.tour import Seen, take_tour
from tests.support.bot.world import MINUTE, ships

GAMES = (
    *("home", "computer", "duels", "someone", "one_device", "hunts", "tournament"),
    *("raid_and_arena", "daily", "tables"),
)
MONTH_END = ("seasons", "moderation", "tables")
"""These are apart, since they move the clock past the 30 days for which boards are edited."""


def all_of(message):
    stored = message._message
    return f"{message.text} {stored.components} {[alt for _, alt in message.files]}"


async def leave_things_open(world):
    """A hunt, a sign-up, a challenge, a duel, a raid and an arena with its panels."""
    ann, bob = world.ann, world.bob
    await bob.click(await ann.slash("hunt", rules="grid"), "join-hunt")
    await bob.click(await ann.slash("tournament", starts="120m"), "tournament-join")
    for challenger in (ann, bob):
        await challenger.slash("challenge", opponent=world.cat.actor)
    await world.duel(rules="grid", pace="daily")
    raid = await Raid.begun(world, rules="grid")
    for number, square in enumerate(ships(await raid.wave(), 1)[:6]):
        await raid.fire((ann, bob)[number % 2], square)
    await Arena.opened(world, ann, bob, world.cat)
    await ann.slash("leaderboard")


@pytest.mark.parametrize("who", ["ann", "bob"])
@pytest.mark.parametrize("stops", [GAMES, MONTH_END], ids=["games", "tables"])
async def test_nothing_names_them(world, monkeypatch, caplog, who, stops):
    for package in ("bot", "seabattle"):
        caplog.set_level(logging.DEBUG, package)
    await take_tour(world, Seen(monkeypatch), "en-US", "en", stops)
    await leave_things_open(world)
    member = getattr(world, who)
    names_them = re.compile(rf"\b{who}\b|{member.id}", re.IGNORECASE).search
    assert sum(bool(names_them(all_of(one))) for one in world.public()) > 8

    await member.click(await member.click(await member.slash("data"), "erase"), "erase-yes")
    for seconds in (3, 3, 10, MINUTE):
        await world.pass_time(seconds)

    left = [all_of(one) for one in world.public() if names_them(all_of(one))]
    assert not left, "\n\n".join(left)
    assert [name for name, rows in (await world.dump()).items() if names_them(str(rows))] == []
    assert [line for line in caplog.text.splitlines() if names_them(line)] == []
