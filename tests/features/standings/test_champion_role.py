"""The role that a server gives to the champion of the month."""

import discord
import pytest

from tests.support.bot.seasons import ADMIN, TICK, choose_prize, fix_puzzles, score
from tests.support.bot.world import HOUR, MINUTE


@pytest.fixture
async def world(world):
    """Ann has won January, with Bob second, and Bob leads February."""
    await fix_puzzles(world)
    await score(world.ann, 30, 10)
    await score(world.bob, 35, 10, 32)
    await world.go_to("2026-02-01T08:00Z")
    return world


def holders(world, role):
    members = world.env.backend.get_guild(world.guild.id).members
    players = world.ann, world.bob, world.cat
    return [one for one in players if one.id in members and role.id in members[one.id].role_ids]


def stored(world, role):
    return world.env.backend.get_guild(world.guild.id).roles[role.id]


async def test_the_role_moves_to_the_new_champion_when_the_month_closes(world):
    panel = await choose_prize(world, role := world.prize_role())
    assert f"gets <@&{role.id}>" in panel.text
    assert "⚠️" not in panel.text
    assert holders(world, role) == [world.ann]
    await world.go_to("2026-03-01T01:59Z")
    assert holders(world, role) == [world.ann]
    await world.restart(HOUR)
    await world.pass_time(TICK)
    assert holders(world, role) == [world.bob]
    await world.go_to("2026-04-02T00:00Z")
    assert holders(world, role) == [world.bob]  # Nobody played in March.


async def test_changing_or_clearing_the_choice_takes_the_old_role_back(world):
    old, new = world.prize_role("old"), world.prize_role("new")
    await choose_prize(world, old)
    await choose_prize(world, new)
    assert (holders(world, old), holders(world, new)) == ([], [world.ann])
    assert "gets no role" in (await choose_prize(world)).text
    assert holders(world, new) == []


@pytest.mark.parametrize("command", ["strike", "exclude"])
async def test_only_a_strike_hands_the_role_on_and_undoing_brings_it_back(world, command):
    await choose_prize(world, role := world.prize_role())
    answer = await world.admin.slash(f"{ADMIN} {command}", player=world.ann.actor)
    await world.pass_time(TICK)
    assert holders(world, role) == ([world.bob] if command == "strike" else [])
    await world.admin.click(answer, "Undo")
    await world.pass_time(TICK)
    assert holders(world, role) == [world.ann]


async def test_a_champion_who_deletes_their_data_gives_up_the_role_to_nobody(world):
    await choose_prize(world, role := world.prize_role())
    await world.ann.erase()
    await world.pass_time(TICK)
    assert holders(world, role) == []


@pytest.mark.postgres_too
async def test_a_champion_who_has_left_the_server_stops_nothing(world):
    world.guild.remove_member(world.ann.actor)
    await choose_prize(world, role := world.prize_role())
    await world.go_to("2026-03-01T02:00Z")
    assert holders(world, role) == [world.bob]


async def test_a_missing_permission_is_reported_and_stops_nothing(world):
    role, own = world.prize_role(), stored(world, world.bot.get_guild(world.guild.id).me.top_role)
    granted = own.permissions
    own.permissions &= ~discord.Permissions(manage_roles=True, administrator=True).value
    await world.restart()
    await world.admin.slash(f"{ADMIN} daily")
    assert "missing **Manage Roles**" in (await choose_prize(world, role)).text
    assert "missing **Manage Roles**" in (await world.admin.slash(f"{ADMIN} check")).text
    await world.go_to("2026-02-01T09:00Z")
    assert "January 2026: **ann**" in world.public()[0].text
    assert holders(world, role) == []
    own.permissions = granted
    await world.restart()
    await world.pass_time(HOUR)
    assert holders(world, role) == [world.ann]


async def test_a_role_above_the_bots_own_is_reported(world):
    stored(world, role := world.prize_role()).position = 99
    await world.restart()
    assert "I need a role above it" in (await choose_prize(world, role)).text
    assert holders(world, role) == []


async def test_a_failure_at_discord_is_tried_again(world):
    world.env.inject_error("PUT", "/guilds/*", status=503)
    await choose_prize(world, role := world.prize_role())
    assert holders(world, role) == []
    await world.pass_time(2 * MINUTE)
    assert holders(world, role) == [world.ann]


async def test_a_moderators_role_is_no_prize(world):
    role = world.guild.create_role("mods", permissions=discord.Permissions(ban_members=True))
    assert "moderators' permissions" in (await choose_prize(world, role)).text
    assert holders(world, role) == []
