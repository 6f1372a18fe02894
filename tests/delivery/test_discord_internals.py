"""Each use of discord.py's internals still does what it is there for.

The process tests reach the loopback Discord only through the addresses and the shard count.
"""

import asyncio
from gc import get_referents

import discord
from discord.gateway import DiscordWebSocket

from bot.delivery import discord_internals


async def test_rows_are_sent_as_given_and_never_stored(world):
    board = await world.ann.start()
    assert board.buttons["A"]["custom_id"] == "sb:column:1:0:A"
    assert world.bot.persistent_views == []


def test_the_addresses_are_where_discord_py_reads_them(monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    discord_internals.use_addresses("http://127.0.0.1:1/api/", "ws://127.0.0.1:2/")
    assert discord.http.Route("GET", "/x").url == "http://127.0.0.1:1/api/x"
    assert (discord_internals.api_host(), DiscordWebSocket.DEFAULT_GATEWAY.port) == ("127.0.0.1", 2)


def test_a_client_starts_without_a_word_about_voice(monkeypatch, caplog):
    for name in ("warn_nacl", "warn_dave"):
        monkeypatch.setattr(discord.VoiceClient, name, True)
    discord_internals.silence_voice_warnings()
    discord.Client(intents=discord.Intents(guilds=True))
    assert caplog.messages == []


async def test_a_message_is_updated_with_its_new_picture_by_the_callback_alone(world):
    board = await world.ann.start()
    before = board.files
    await world.ann.click(board, "A")
    answer = await world.ann.actor.click(board, label="A1")
    assert not answer.deferred
    assert "A1: " in board.text
    assert len(board.files) == 1
    assert board.files != before


async def test_dropping_a_response_ends_its_cycle_with_the_tap(world):
    board = await world.ann.start()
    tapped = asyncio.ensure_future(world.bot.wait_for("interaction"))
    await world.ann.click(board, "A")
    tap = await tapped
    assert tap.response in get_referents(tap)
    discord_internals.drop_response(tap)
    assert not any(isinstance(one, discord.InteractionResponse) for one in get_referents(tap))
