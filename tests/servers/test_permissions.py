"""Servers that limit what the bot can do get a working game, and are told the cause."""

import discord
import pytest

from bot.screens.screen import MAX_TEXT, fitted
from tests.support.bot.seasons import choose_prize

CHECK = "seabattle-admin check"


async def test_where_uploads_are_limited_answers_and_posts_come_as_text(world):
    await world.admin.slash("seabattle-admin daily")
    assert "uploads" not in (await world.admin.slash(CHECK)).text
    world.env.inject_error("POST", "/interactions/*", status=403, code=400001)
    board = await world.ann.slash("new", rules="grid")
    assert not board.files
    assert "5 of 5 ships afloat" in board.text
    await world.ann.click(board, "A")
    world.env.inject_error("POST", "/interactions/*", status=403, code=400001)
    assert "A1: " in (await world.ann.click(board, "A1")).text
    assert not board.files
    world.env.inject_error("POST", "/channels/*", status=403, code=400001)
    await world.go_to("2026-01-01T09:00Z")
    assert "Play today" in world.public()[-1].buttons
    assert not world.public()[-1].files
    assert "limited uploads" in (await world.admin.slash(CHECK)).text


async def test_a_voice_channels_chat_needs_connect(world):
    voice = world.guild.create_voice_channel("voice")
    await world.env.settle()
    channel = world.bot.get_channel(voice.id)
    await channel.set_permissions(channel.guild.me, connect=False)
    await world.env.settle()
    assert "**Connect**" in (await world.admin.at(voice).slash(CHECK)).text
    assert "**Connect**" in (await world.ann.at(voice).slash("tournament")).text
    assert "Connect" not in (await world.admin.slash(CHECK)).text


async def test_a_server_that_requires_two_factors_is_named_as_the_cause(world):
    await choose_prize(world, world.prize_role())
    assert "two-factor" not in (await world.admin.slash(CHECK)).text
    world.bot.get_guild(world.guild.id).mfa_level = discord.MFALevel.require_2fa
    world.bot.user.mfa_enabled = False
    assert "two-factor" in (await world.admin.slash(CHECK)).text


@pytest.mark.parametrize(
    ("adds", "opens", "is_fit"),
    [
        ("move_members", False, False),
        (None, True, False),
        (None, False, True),
        ("send_polls", False, True),
    ],
)
async def test_a_champion_role_is_judged_by_what_it_adds_to_everyone(world, adds, opens, is_fit):
    everyone = world.bot.get_guild(world.guild.id).default_role
    await everyone.edit(
        permissions=everyone.permissions | discord.Permissions(mention_everyone=True)
    )
    await world.env.settle()
    extra = discord.Permissions(**{adds: True} if adds else {})
    role = world.guild.create_role("prize", permissions=everyone.permissions | extra)
    hidden, shown = (discord.PermissionOverwrite(view_channel=on) for on in (False, opens or None))
    world.guild.create_text_channel(
        "staff", overwrites={world.guild.default_role: hidden, role: shown}
    )
    await world.env.settle()
    assert ("don't give it" not in (await choose_prize(world, role)).text) == is_fit


def test_too_much_text_is_shortened_by_whole_lines_or_else_whole_words():
    for gap in "\n ":
        text = gap.join(["midshipman"] * 300)
        assert len(fitted(text)) <= MAX_TEXT
        assert set(fitted(text).split()) == {"midshipman", "…"}
    assert fitted("x" * MAX_TEXT) == "x" * MAX_TEXT
    assert len(fitted("x" * 3000)) <= MAX_TEXT
