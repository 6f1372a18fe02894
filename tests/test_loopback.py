"""The loopback Discord, proved with a real discord.py client that each test drives by hand."""

import asyncio
import io
import signal
import sys
from typing import Literal

import aiohttp
import discord as dpy
import pytest
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.support.loopback import BotProcess, LoopbackDiscord

CALLBACK = "/interactions/*/callback"


class Client(dpy.AutoShardedClient):
    def __init__(self, **options):
        super().__init__(intents=dpy.Intents(guilds=True), guild_ready_timeout=0.01, **options)
        self.inbox, self.tree = asyncio.Queue(), app_commands.CommandTree(self)
        group = app_commands.Group(name="sea", description="Play")
        self.tree.add_command(group)

        @group.command(description="Start")
        async def new(
            interaction,
            rules: Literal["classic", "grid"] = "classic",
            square: str = "",
            who: dpy.Member | None = None,
            where: dpy.TextChannel | None = None,
            role: dpy.Role | None = None,
        ):
            self.options = (rules, who, where, role)

        @new.autocomplete("square")
        async def squares(interaction, typed):
            return [app_commands.Choice(name=typed, value=typed)]

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Identify every shard at once."""

    async def on_interaction(self, interaction):
        self.inbox.put_nowait(interaction)

    async def next(self):
        return await asyncio.wait_for(self.inbox.get(), 5)

    async def receive(self, sent):
        return sent, await self.next()


@pytest.fixture
async def discord(monkeypatch):
    async with LoopbackDiscord(shard_count=2) as server:
        monkeypatch.setattr(Route, "BASE", server.api_base)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.gateway_url))
        yield server


@pytest.fixture
def channel(discord):
    return discord.add_guild(shard=1).add_channel()


@pytest.fixture
def ann(discord):
    return discord.add_user("ann")


@pytest.fixture
async def bot(discord, channel):
    async with Client() as client:
        await client.login(discord.token)
        await client.tree.sync()
        running = asyncio.create_task(client.connect())
        await asyncio.wait_for(client.wait_until_ready(), 5)
        yield client
    await running


@pytest.fixture
async def post(discord, channel):
    """Post any JSON to the channel, past the checks that discord.py makes itself."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as http:

        async def send(body, path=f"/channels/{channel.id}/messages"):
            async with http.post(discord.api_base + path, json=body) as response:
                return response.status, await response.json() if response.status != 204 else None

        yield send


def picture(data=b"\r\n--png\r\n", alt="a board"):
    return dpy.File(io.BytesIO(data), "board.png", description=alt)


def view(*labels):
    made = ui.View()
    for label in labels:
        made.add_item(ui.Button(label=label, custom_id=f"id:{label}"))
    made.stop()
    return made


async def refused(request):
    with pytest.raises(dpy.HTTPException) as caught:
        await request
    return caught.value.status, caught.value.code


async def test_commands_are_stored_and_their_options_resolved(discord, bot, channel, ann):
    [first] = await bot.tree.fetch_commands()
    assert [command.id for command in await bot.tree.sync()] == [first.id]
    assert "required" not in discord.commands[0]["options"][0]["options"][0]
    role = channel.guild.add_role()
    ann.slash(channel, "sea new", rules="grid", who=ann, where=channel, role=role)
    rules, *resolved = await discord.until(lambda: getattr(bot, "options", None))
    assert (rules, [each.id for each in resolved]) == ("grid", [ann.id, channel.id, role.id])
    assert (await ann.autocomplete(channel, "sea new", square="B")).choices[0]["value"] == "B"
    with pytest.raises(ValueError, match="rules cannot be"):
        ann.slash(channel, "sea new", rules="chess")
    bot.tree.copy_global_to(guild=channel.guild)
    assert (await bot.tree.sync(guild=channel.guild))[0].guild_id == channel.guild.id


async def test_a_board_is_sent_clicked_and_edited(discord, bot, channel, ann):
    sent, got = await bot.receive(ann.slash(channel, "sea new"))
    reply = await got.response.send_message("Go", file=picture(), view=view("A"))
    board = (await sent).message
    assert (reply.message_id, sent.request_count, sent.deferred) == (board.id, 1, False)
    old = board.snapshot()
    _, got = await bot.receive(ann.click(board, "A"))
    await got.response.edit_message(view=view("B"))
    assert board.files == [("board.png", b"\r\n--png\r\n", "a board")]
    assert (board.content, board.edits, board.buttons[0].label) == ("Go", 1, "B")
    stale, got = await bot.receive(ann.click(old, "A"))
    assert got.message.components[0].children[0].custom_id == got.data["custom_id"] == "id:A"
    await got.response.defer()
    assert (await stale.acknowledged()).deferred
    with pytest.raises(TimeoutError):
        await stale.answered(0.01)
    await got.edit_original_response(attachments=[*got.message.attachments, picture(b"new")])
    assert [file.bytes for file in (await stale).message.files] == [old.files[0].bytes, b"new"]
    await got.edit_original_response(attachments=[])
    assert (board.files, channel.messages, discord.violations) == ([], [board], [])


async def test_selects_and_modals(bot, channel, ann):
    menu = view().add_item(ui.Select(options=[dpy.SelectOption(label="Hard", value="h")]))
    await bot.get_channel(channel.id).send(view=menu)
    opener, got = await bot.receive(ann.select(channel.messages[0], "Hard"))
    assert got.data["values"] == ["h"]
    square = ui.TextInput()
    modal = ui.Modal(title="Fire").add_item(ui.Label(text="Square", component=square))
    await got.response.send_modal(modal)
    submitted, got = await bot.receive(ann.submit(await opener, "B4"))
    assert await refused(got.response.send_modal(modal)) == (400, 50035)
    await got.response.edit_message(content=square.value)
    assert (await submitted).message.content == "B4"
    submitted.message.delete()
    _, got = await bot.receive(ann.submit(opener, "B5"))
    assert await refused(got.response.edit_message(content="gone")) == (404, 10008)


async def test_one_callback_in_time_and_a_token_that_expires(discord, bot, channel, ann):
    sent, got = await bot.receive(ann.slash(channel, "sea new"))
    assert await refused(got.followup.send("early")) == (404, 10015)
    await got.response.send_message("once")
    sent.redeliver()
    assert await refused((await bot.next()).response.send_message("twice")) == (400, 40060)
    extra = await got.followup.send("more")
    await extra.edit(content="changed")
    assert [message.content for message in sent.messages] == ["once", "changed"]
    await extra.delete()
    assert sent.message.deleted
    discord.token_lifetime = discord.deadline = 0
    assert await refused(got.edit_original_response(content="old")) == (401, 50027)
    _, got = await bot.receive(ann.slash(channel, "sea new"))
    assert await refused(got.response.defer()) == (404, 10062)


@pytest.mark.parametrize("private", [True, False])
async def test_a_defer_fixes_visibility(discord, bot, channel, ann, private):
    sent, got = await bot.receive(ann.slash(channel, "sea new"))
    await got.response.defer(ephemeral=private)
    await got.followup.send(ann.mention, ephemeral=not private)
    assert channel.seen_by(ann) == [sent.message]
    assert (sent.message.ephemeral, sent.message.pings) == (private, set())
    assert bool(discord.violations) == bool(channel.seen_by(discord.owner)) == (not private)
    if private:
        partial = got.channel.get_partial_message(sent.message.id)
        assert await refused(partial.edit(content="x")) == (404, 10008)


def row(*ids, label="A"):
    buttons = [{"type": 2, "style": 1, "label": label, "custom_id": key} for key in ids]
    return {"type": 1, "components": buttons}


@pytest.mark.parametrize(
    ("at_the_limit", "beyond"),
    [
        ({"content": "x" * 2000}, {"content": "x" * 2001}),
        ({"content": "x", "nonce": "n" * 25}, {"content": "x", "nonce": "n" * 26}),
        ({"components": [row("x" * 100)]}, {"components": [row("x" * 101)]}),
        ({"components": [row("a"), row("b")]}, {"components": [row("a"), row("a")]}),
        ({"components": [row(*"abcde")]}, {"components": [row(*"abcdef")]}),
        ({"components": [*map(row, "abcde")]}, {"components": [*map(row, "abcdef")]}),
        ({"components": [row("a", label="x" * 80)]}, {"components": [row("a", label="x" * 81)]}),
        ({"content": "x"}, {"content": "x", "attachments": [{"id": 7}]}),
        ({"content": "x"}, {"components": [{}]}),
    ],
)
async def test_malformed_messages(discord, channel, post, at_the_limit, beyond):
    assert (await post(at_the_limit))[0] == 200
    status, body = await post(beyond)
    assert (status, body["code"]) == (400, 50035)
    assert len(discord.violations) == len(channel.messages) == 1


async def test_other_malformed_requests(discord, bot, channel, ann, post):
    target = bot.get_channel(channel.id)
    await target.send(file=picture(alt="x" * 1024))
    assert await refused(target.send(file=picture(alt="x" * 1025))) == (400, 50035)
    assert await refused(target.send(" ")) == (400, 50006)
    discord.drop_gateway()
    discord.gateway.sessions.clear()  # so that the client's own autocomplete does not answer
    typing = ann.autocomplete(channel, "sea new", square="")
    path, choice = f"/interactions/{typing.id}/{typing.token}/callback", {"name": "A", "value": "A"}
    assert (await post({"type": 4, "data": {"content": "x"}}, path))[0] == 400
    assert (await post({"type": 8, "data": {"choices": [choice] * 26}}, path))[0] == 400
    assert (await post({"type": 8, "data": {"choices": [choice] * 25}}, path))[0] == 204
    assert len(discord.violations) == 4
    await discord.until(lambda: discord.identifies == 4)


async def test_nonces_and_history(discord, bot, channel):
    target = bot.get_channel(channel.id)
    a, again, b, c = [await target.send(text, nonce=text) for text in "aabc"]
    assert a == again
    assert [m async for m in target.history(limit=2)] == [c, b]
    assert [m async for m in target.history(limit=1, after=a)] == [b]
    assert [m async for m in target.history(before=b)] == [a]
    discord.nonce_lifetime = 0
    assert await target.send("a", nonce="a") != a
    channel.messages[0].delete()
    assert await refused(a.delete()) == (404, 10008)
    channel.deny("read_message_history")
    assert [m async for m in target.history()] == []


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("view_channel", 50001),
        ("send_messages", 50013),
        ("send_messages_in_threads", 50013),
        ("attach_files", 50013),
    ],
)
async def test_permissions_bind_posts_but_not_responses(bot, channel, ann, name, code):
    place = channel.add_thread() if "threads" in name else channel
    channel.deny(name)
    _, got = await bot.receive(ann.slash(place, "sea new"))
    assert not getattr(got.app_permissions, name)
    assert not getattr(got.channel.permissions_for(got.guild.me), name)
    assert await refused(got.channel.send(file=picture())) == (403, code)
    await got.response.send_message(file=picture())
    channel.allow(name)
    await got.channel.send(file=picture())
    assert len(place.messages) == 2


async def test_places_that_close(discord, bot, channel):
    thread = channel.add_thread()
    target = await discord.until(lambda: bot.get_channel(thread.id))
    message = await target.send("board")
    thread.archive()
    assert await refused(message.edit(content="x")) == (400, 50083)
    await target.send("reopens it")
    await message.edit(content="x")
    thread.lock()
    assert await refused(target.send("x")) == (403, 160005)
    channel.delete()
    assert await refused(target.send("x")) == (404, 10003)
    await discord.until(lambda: not bot.get_channel(channel.id))
    other = channel.guild.add_channel()
    channel.guild.kick_bot()
    await discord.until(lambda: not bot.guilds)
    assert await refused(bot.get_partial_messageable(other.id).send("x")) == (403, 50001)


async def test_who_is_pinged(bot, channel, ann):
    role, target = channel.guild.add_role(mentionable=False), bot.get_channel(channel.id)
    text = f"{ann.mention} {role.mention} @everyone"
    await target.send(text)
    await target.send(text, allowed_mentions=dpy.AllowedMentions.none())
    await target.send(text, allowed_mentions=dpy.AllowedMentions(everyone=False, users=[bot.user]))
    await (await target.send("quiet")).edit(content=text)
    _, got = await bot.receive(ann.slash(channel, "sea new"))
    await got.response.send_message(text)
    channel.deny("mention_everyone")
    await target.send(text)
    expected = [{ann.id, role.id, "everyone"}, set(), {role.id}, set(), {ann.id}, {ann.id}]
    assert [message.pings for message in channel.messages] == expected


async def test_the_global_limit(discord, post):
    answers = await asyncio.gather(*(post({"content": "x"}) for _ in range(52)))
    limited = [body for status, body in answers if status == 429]
    assert len(limited) == discord.rate_limited == 2
    assert limited[0]["global"]
    assert 0 < limited[0]["retry_after"] <= 1


async def test_a_bad_token(discord):
    async with Client() as client:
        with pytest.raises(dpy.LoginFailure):
            await client.login("wrong")
    async with aiohttp.ClientSession() as http, http.ws_connect(discord.gateway_url) as socket:
        await socket.send_json({"op": 2, "d": {"token": "wrong"}})
        assert [frame.json()["op"] async for frame in socket] in ([], [10])
        assert socket.close_code == 4004


async def test_shards_get_their_own_events_and_resume(discord, bot, channel, ann):
    home = discord.add_guild(shard=0).add_channel()
    await discord.until(lambda: bot.get_channel(home.id))
    assert [bot.get_guild(place.guild.id).shard_id for place in (home, channel)] == [0, 1]
    before = {s.shard[0]: s.sequence for s in discord.gateway.sessions.values()}
    discord.drop_gateway()
    sent = [ann.slash(place, "sea new") for place in (channel, ann.dm, home)]
    queued = {
        s.shard[0]: s.sequence - before[s.shard[0]] for s in discord.gateway.sessions.values()
    }
    assert queued == {0: 2, 1: 1}
    assert {(await bot.next()).id for _ in sent} == {each.id for each in sent}
    assert (discord.identifies, discord.resumes, bot.inbox.qsize()) == (2, 2, 0)


@pytest.mark.parametrize("applied", [False, True])
async def test_faults(discord, bot, channel, ann, applied):
    target, path = bot.get_channel(channel.id), "/channels/*/messages"
    discord.fail("POST", path, status=503, after_applying=applied)
    assert await refused(target.send("failed")) == (503, 0)
    discord.drop("POST", path, after_applying=applied)
    with pytest.raises(aiohttp.ClientError):
        await target.send("dropped")
    held = discord.hold("POST", path, after_applying=applied)
    sending = asyncio.create_task(target.send("held"))
    await held.reached
    assert (len(channel.messages), sending.done()) == (3 * applied, False)
    held.release()
    assert (await sending).id == channel.messages[-1].id
    assert [request.status for request in discord.requests[-3:]] == [503, None, 200]


async def test_a_planned_rate_limit_is_waited_out(discord, bot, channel, ann):
    discord.fail("POST", CALLBACK, status=429, times=2)
    sent, got = await bot.receive(ann.slash(channel, "sea new"))
    await got.response.send_message("third time")
    assert sent.request_count == 3
    assert sent.ack_seconds >= 0.1


CHILD = """
import asyncio, os, aiohttp

async def main():
    print(sorted(name for name in os.environ if name.startswith(("DISCORD_", "SEABATTLE_"))))
    async with aiohttp.ClientSession() as http:
        socket = await http.ws_connect(os.environ["SEABATTLE_GATEWAY_URL"])
        await socket.send_json({"op": 2, "d": {"token": os.environ["DISCORD_TOKEN"], "intents": 1}})
        async for frame in socket:
            print(str(frame.json().get("t")).title())

asyncio.run(main())
"""


async def test_a_process_is_killed_restarted_and_stopped(discord, tmp_path, monkeypatch):
    monkeypatch.setenv("SEABATTLE_DATABASE_URL", "inherited")
    async with BotProcess(discord, tmp_path, command=[sys.executable, "-c", CHILD]) as process:
        await process.start()
        assert discord.connected_shards == [0]
        assert "SEABATTLE_DATA_DIR" in process.log
        assert "DATABASE_URL" not in process.log
        await process.kill()
        await discord.until(lambda: not discord.connected_shards)
        await process.start()
        assert (discord.identifies, len(discord.gateway.sessions)) == (2, 1)
        assert await process.stop() == -signal.SIGTERM


async def test_a_process_that_exits_early_shows_its_log(discord, tmp_path):
    command = [sys.executable, "-c", "raise SystemExit('no database')"]
    async with BotProcess(discord, tmp_path, command=command) as process:
        with pytest.raises(RuntimeError, match=r"exited with 1.*\nno database"):
            await process.start()
