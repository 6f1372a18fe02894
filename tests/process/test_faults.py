"""One real process meets each fault in turn."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime

import psutil
import pytest
import pytest_asyncio

from tests.support.loopback import BotProcess, LoopbackDiscord
from tests.support.process.playing import Store, aim, control_of, duel, fire, start

pytestmark = pytest.mark.asyncio(loop_scope="module")

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
CALLBACK = ("POST", "/interactions/*")
# The real bot, except that a picture takes for as long as a file exists.
SLOW_TO_DRAW = """
import os, time, renderers
def battle_picture(*arguments, draw=renderers.battle_picture):
    while os.path.exists("stall"):
        time.sleep(0.01)
    return draw(*arguments)
renderers.battle_picture = battle_picture
from bot.cli import main
main(["run"])
"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    folder, command = tmp_path_factory.mktemp("faults"), [sys.executable, "-c", SLOW_TO_DRAW]
    async with LoopbackDiscord() as discord, BotProcess(discord, folder, command=command) as bot:
        yield await bot.start()


class Scene:
    def __init__(self, bot):
        self.bot, self.discord, self.store = bot, bot.discord, Store(bot)
        self.guild = self.discord.add_guild()
        self.channel = self.guild.add_channel()
        self.ann, self.bob = self.discord.add_user("ann"), self.discord.add_user("bob")

    async def shots(self, board):
        return (await self.store.match(control_of(board).subject)).shots_by(0)

    async def plays_on(self, board, shots):
        """The board comes to agree with the database, and takes another shot."""
        match = await self.store.match(control_of(board).subject)
        assert match.shots_by(0) == shots
        await self.discord.until(lambda: control_of(board).version == match.shots_fired)
        await fire(self.ann, board)
        assert await self.shots(board) == shots + 1


@pytest_asyncio.fixture(loop_scope="module")
async def scene(running):
    yield Scene(running)
    (running.data_dir / "stall").unlink(missing_ok=True)
    running.discord.clear_faults()
    assert running.discord.violations == []
    assert "Traceback" not in running.log


async def test_an_interaction_delivered_twice_acts_once(scene):
    board = await start(scene.ann, scene.channel)
    click = scene.ann.click(board, await aim(scene.ann, board))
    click.redeliver()
    await click
    click.redeliver()
    await scene.plays_on(board, shots=1)
    assert click.request_count == 1


async def test_twenty_clicks_at_once_and_an_outdated_board_fire_one_shot(scene):
    board = await start(scene.ann, scene.channel)
    await scene.ann.click(board, "E")
    outdated = board.snapshot()
    await asyncio.gather(*(scene.ann.click(board, f"E{n % 10 + 1}").answered() for n in range(20)))
    await scene.ann.click(outdated, "E7")
    await scene.plays_on(board, shots=1)


@pytest.mark.parametrize(
    "fault",
    [
        lambda discord: discord.fail(*CALLBACK, code=10062),
        lambda discord: discord.fail(*CALLBACK, code=40060),
        lambda discord: discord.fail(*CALLBACK, code=40060, after_applying=True),
        lambda discord: discord.fail(*CALLBACK, code=50027),
        lambda discord: discord.fail(*CALLBACK, status=429),
        lambda discord: discord.fail(*CALLBACK, status=503),
        lambda discord: discord.fail(*CALLBACK, status=502, after_applying=True),
        lambda discord: discord.drop(*CALLBACK),
        lambda discord: discord.drop(*CALLBACK, after_applying=True),
    ],
    ids=[
        "10062",
        "40060",
        "40060-applied",
        "50027",
        "429",
        "503",
        "502-applied",
        "drop",
        "drop-applied",
    ],
)
@pytest.mark.parametrize("by_command", [False, True], ids=["click", "command"])
async def test_a_stored_shot_is_shown_although_its_answer_fails(scene, fault, by_command):
    board = await start(scene.ann, scene.channel)
    square = await aim(scene.ann, board)
    planned = fault(scene.discord)
    if by_command:
        scene.ann.slash(scene.channel, "seabattle fire", square=square)
    else:
        scene.ann.click(board, square)
    await scene.discord.until(lambda: f"{square}: " in scene.channel.messages[-1].content)
    await scene.discord.until(lambda: len(scene.channel.messages) == 1)
    await scene.plays_on(scene.channel.messages[0], shots=1)
    assert planned.hits == 1


async def test_a_board_is_repaired_after_every_route_has_failed(scene):
    board = await start(scene.ann, scene.channel)
    square = await aim(scene.ann, board)
    scene.discord.drop(*CALLBACK)
    edit = scene.discord.fail("PATCH", "/channels/*", status=503)
    scene.ann.click(board, square)
    await edit.reached
    await scene.store.hurry("games", "redraw_at")
    await scene.plays_on(board, shots=1)


async def test_a_click_made_while_the_gateway_is_down_counts_once_it_resumes(scene):
    board, resumes = await start(scene.ann, scene.channel), scene.discord.resumes
    square = await aim(scene.ann, board)
    scene.discord.drop_gateway()
    scene.ann.click(board, square)
    await scene.discord.until(lambda: square in board.content)
    assert scene.discord.resumes == resumes + 1
    await scene.plays_on(board, shots=1)


async def test_slow_drawing_is_acknowledged_in_time_and_private_answers_stay_private(scene):
    ann, bob, channel = scene.ann, scene.bob, scene.channel
    board, other = await start(ann, channel), await start(bob, channel)
    square = await aim(ann, board)
    (stall := scene.bot.data_dir / "stall").touch()
    public = [ann.click(board, square), bob.slash(channel, "seabattle fire", square="A1")]
    private = [ann.slash(channel, "seabattle fleet"), bob.click(other, "My fleet")]
    for interaction in public + private:
        assert (await interaction.acknowledged()).deferred
    stall.unlink()
    for interaction in private:
        assert (await interaction).message.ephemeral
        assert interaction.message.files
    await scene.discord.until(lambda: other.deleted)
    assert len(channel.messages) == 2
    assert "A1" in channel.messages[-1].content
    assert not any("Your fleet" in message.files[0].alt for message in channel.messages)
    await scene.plays_on(board, shots=1)


@pytest.mark.parametrize("is_deferred", [False, True])
async def test_a_tap_that_a_redraw_overtakes_keeps_the_new_picture(scene, is_deferred):
    ann, board = scene.ann, await start(scene.ann, scene.channel)
    await ann.click(board, "A")  # By its answer, the bot knows that the board is drawn.
    stall, held = scene.bot.data_dir / "stall", None
    if is_deferred:  # The game stays locked while its fleet is drawn.
        stall.touch()
        await ann.slash(scene.channel, "seabattle fleet").acknowledged()
        assert (await (tap := ann.click(board, "B")).acknowledged()).deferred
    else:
        held = scene.discord.hold(*CALLBACK)
        tap = ann.click(board, "B")
        await held.reached
    board.edit({"attachments": [{"id": 0}]}, {0: ("redrawn.png", board.files[0].bytes)})
    held.release() if held else stall.unlink()
    await tap
    assert board.button("B1")
    assert [file.name for file in board.files] == ["redrawn.png"]
    assert "is not on the message" in scene.discord.violations.pop()


async def test_a_deleted_board_comes_back(scene):
    board, first, _ = await duel(scene.ann, scene.bob, scene.channel)
    board.delete()
    again = (await first.slash(scene.channel, "seabattle board")).message
    await fire(first, again)
    question = (await first.click(again, "Resign")).message
    again.delete()
    await first.click(question, "Yes, resign")
    await scene.discord.until(lambda: scene.channel.messages)
    assert "resigned" in scene.channel.messages[0].content


@pytest.mark.parametrize("fate", ["delete", "lock", "kick"])
async def test_a_stranded_game_can_be_fetched_to_another_channel(scene, fate):
    thread, ann = scene.channel.add_thread(), scene.ann
    await fire(ann, await start(ann, thread))
    refuge = ann.dm if fate == "kick" else scene.channel
    assert "no game" in (await ann.slash(refuge, "seabattle board")).message.content
    {"delete": thread.delete, "lock": thread.lock, "kick": scene.guild.kick_bot}[fate]()
    await scene.plays_on((await ann.slash(refuge, "seabattle board")).message, shots=1)


async def test_timeouts_in_awkward_channels(scene):
    archived, bare = scene.channel.add_thread(), scene.guild.add_channel()
    locked, gone, kicked = scene.channel.add_thread(), scene.guild.add_channel(), Scene(scene.bot)
    games = []
    for channel in (archived, bare, locked, gone, kicked.channel):
        board, first, _ = await duel(scene.ann, scene.bob, channel)
        await fire(first, board)
        games.append(control_of(board).subject)
    archived.archive()
    bare.deny("attach_files")
    locked.lock()
    gone.delete()
    kicked.guild.kick_bot()
    scene.discord.fail("PATCH", "/webhooks/*", code=50027, times=99)
    await scene.ann.slash(scene.channel, "seabattle help")  # By now the bot has heard it all.
    for game_id in games:
        await scene.store.expire(game_id)
    await scene.store.until("games", lambda rows: all(r.ending for r in rows if r.id in games))
    endings = [(await scene.store.match(game_id)).ending for game_id in games]
    assert endings == ["timeout", "timeout", "voided", "voided", "voided"]
    for channel in (archived, bare):
        await scene.discord.until(
            lambda c=channel: sum("out of time" in m.content for m in c.messages) == 2
        )
        assert len(channel.messages) == 2
    assert not bare.messages[0].files
    assert "afloat" in bare.messages[0].content


async def test_a_locked_database_takes_no_shot_and_play_resumes(scene):
    board = await start(scene.ann, scene.channel)
    with closing(sqlite3.connect(scene.store.url.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        answer = (await fire(scene.ann, board)).message
    assert answer.ephemeral
    assert "no shot was taken" in answer.content
    await scene.plays_on(board, shots=0)


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
async def test_a_full_disk_takes_no_shot_and_play_resumes(scene):
    board, process = await start(scene.ann, scene.channel), psutil.Process(scene.bot.pid)
    # The log is shorter than the place where the database writes next, so it can still grow.
    process.rlimit(psutil.RLIMIT_FSIZE, (len(scene.bot.log) + 4000, psutil.RLIM_INFINITY))
    answer = (await fire(scene.ann, board)).message
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    assert answer.ephemeral
    assert "no shot was taken" in answer.content
    await scene.plays_on(board, shots=0)


async def test_many_posts_due_at_once_keep_within_the_global_limit(scene):
    admin = scene.discord.add_user(admin=True)
    channels = [scene.discord.add_guild().add_channel() for _ in range(60)]
    board = await start(scene.ann, scene.channel)
    for _ in range(2):  # The second time makes today's post due.
        await asyncio.gather(
            *(admin.slash(c, "seabattle-admin daily", time="0:00").answered() for c in channels)
        )
    await scene.discord.until(lambda: any(channel.messages for channel in channels))
    await scene.plays_on(board, shots=0)
    assert not all(channel.messages for channel in channels)
    await scene.discord.until(lambda: all(len(channel.messages) == 1 for channel in channels), 30)
    assert scene.discord.rate_limited == 0


async def test_a_server_that_is_unavailable_loses_no_time_and_no_post(scene):
    board, first, second = await duel(scene.ann, scene.bob, scene.channel)
    await fire(first, board)
    game_id, admin = control_of(board).subject, scene.discord.add_user(admin=True)
    await admin.slash(scene.channel, "seabattle-admin daily", time="0:00")
    scene.guild.set_available(False)
    await scene.store.until("server_outages", any)
    await scene.store.expire(game_id)
    await scene.store.run(
        f"UPDATE daily_schedules SET post_at = 0 WHERE guild_id = {scene.guild.id}"
    )
    await scene.store.until(
        "games", lambda rows: all(r.wake_at > LONG_AGO for r in rows if r.id == game_id)
    )
    assert not (await scene.store.match(game_id)).is_over
    scene.guild.set_available(True)
    await fire(second, board)
    await scene.store.run(
        f"UPDATE daily_schedules SET post_at = 0 WHERE guild_id = {scene.guild.id}"
    )
    await scene.discord.until(lambda: "daily #" in scene.channel.messages[-1].content)


async def test_a_server_without_the_bot_user_is_told_so_and_its_timeouts_count(scene):
    channel = scene.discord.add_guild(install="commands").add_channel()
    admin, before = scene.discord.add_user(admin=True), len(scene.discord.requests)
    for name in ("check", "daily"):
        answer = (await admin.slash(channel, f"seabattle-admin {name}")).message
        assert "not my bot user" in answer.content
        assert "oauth2/authorize" in answer.content
    board, first, _ = await duel(scene.ann, scene.bob, channel)
    await fire(first, board)
    await scene.store.expire(control_of(board).subject)
    await scene.discord.until(
        lambda: sum("out of time" in m.content for m in channel.messages) == 2
    )
    assert not any(str(channel.id) in request.path for request in scene.discord.requests[before:])


async def test_a_private_thread_without_the_bot_is_explained(scene):
    thread, admin = scene.channel.add_thread(private=True), scene.discord.add_user(admin=True)
    check = (await admin.slash(thread, "seabattle-admin check")).message.content
    assert "private thread" in check
    assert "✅" not in check
    challenge = await scene.ann.slash(thread, "seabattle challenge")
    await scene.discord.until(lambda: "private thread" in challenge.message.content)
    thread.add_bot()
    assert "✅" in (await admin.slash(thread, "seabattle-admin check")).message.content


async def test_slow_panels_and_pings_hold_up_no_tap(scene):
    board, first, second = await duel(scene.ann, scene.bob, scene.channel, pace="daily")
    panels = [(await player.click(board, "My fleet")).message for player in (first, second)]
    held = [scene.discord.hold("PATCH", "/webhooks/*") for _ in panels]
    held.append(scene.discord.hold("POST", "/channels/*"))
    await fire(first, board)
    await scene.store.hurry("games", "call_at")
    for one in held:
        await one.reached
    await fire(second, board)
    await first.click(board, await aim(first, board))
    scene.discord.clear_faults()
    await scene.store.hurry("games", "call_at")
    await scene.discord.until(lambda: all(control_of(panel).version == 3 for panel in panels))
    await scene.discord.until(
        lambda: [one.pings for one in scene.channel.messages[1:]] == [{second.id}]
    )


async def test_a_replay_is_deferred_before_it_is_uploaded(scene):
    board = await start(scene.ann, scene.channel, level="easy")
    for _ in range(45):
        if "wins" not in board.content:  # A sweep can find a whole fleet by then.
            await fire(scene.ann, board)
    if "wins" not in board.content:
        await scene.ann.click((await scene.ann.click(board, "Resign")).message, "Yes, resign")
        await scene.discord.until(lambda: "resigned" in board.content)
    review = await scene.ann.click((await scene.ann.click(board, "Review")).message, "Replay")
    assert review.deferred
    assert review.message.ephemeral
    assert review.message.files
