"""The managers' checklist: seeing and changing everything from `/seabattle-admin settings`."""

import pytest

from seabattle.servers import server_choices
from tests.support.bot.private_duels import guest, invite, play_someone
from tests.support.bot.servers import choose, pick, switch_threads_on
from tests.support.bot.world import DAY

SETTINGS = "seabattle-admin settings"


async def fill_in(admin, panel, label, text):
    form = await admin.actor.click(panel, label=label)
    return admin.answer(await admin.actor.submit_modal(form, {"text": text}))


async def test_the_daily_post_and_the_zone_are_changed_there(world):
    admin, role = world.admin, world.guild.create_role("sailors")
    panel = await admin.slash(SETTINGS)
    assert "**Daily post: off**\n**Game night: off**\n**Time zone:** `UTC`" in panel.text
    assert "⚠️" not in panel.text
    assert "don't know" in (await fill_in(admin, panel, "Time zone", "Nowhereland")).text
    assert "`Europe/Berlin`" in (await fill_in(admin, panel, "Time zone", "Berlin")).text
    assert "Daily post: off" in panel.text

    await admin.click(await admin.click(panel, "Daily post"), "Post the daily here")
    assert (
        "21:30, `Europe/Berlin`" in (await fill_in(admin, panel, "Change the time", "9:30pm")).text
    )
    closed = world.channel_denying("send_messages")
    bare = world.channel_denying("attach_files", "mention_everyone")
    await world.env.settle()
    assert "Nothing was changed" in (await pick(world, panel, "Channel to post in", closed)).text
    await pick(world, panel, "Channel to post in", bare)
    assert "won't sound" in (await pick(world, panel, "Role to ping", role)).text
    assert "pings" not in (await pick(world, panel, "Role to ping")).text
    await admin.click(panel, "All settings")
    assert f"⚠️ In {bare.mention} I am missing **Attach Files**.\n**Game night" in panel.text

    await fill_in(admin, panel, "Time zone", "Tokyo")
    await world.go_to("2026-01-01T12:29Z")
    assert not world.public(bare)
    await world.pass_time(65)
    assert len(world.public(bare)) == 1
    panel = await admin.click(await admin.slash(SETTINGS), "Daily post")
    assert "Daily post: off" in (await admin.click(panel, "Turn off")).text


async def test_no_line_is_lost_when_warnings_outgrow_a_message(world):
    admin, role = world.admin, world.guild.create_role("sailors")
    denied = ("attach_files", "read_message_history", "mention_everyone", "create_public_threads")
    channels = [world.channel_denying(*denied) for _ in range(10)]
    await world.env.settle()
    for name in ("daily", "night"):
        await admin.slash(f"seabattle-admin {name}", channel=channels[0], role=role)
    await switch_threads_on(world)
    for purpose in ("open challenges", "the month's champion"):
        await choose(world, f"Role for {purpose}", role)
    english = await choose(world, "Channels for public games", *channels)
    world.speak("de")
    german = await admin.slash(SETTINGS)
    assert len(german.text) > 2000
    assert german.text.count("\n") == english.text.count("\n")
    assert german.text.endswith(role.mention)


async def test_a_bare_night_asks_first_and_its_panel_changes_it(world):
    admin, role = world.admin, world.guild.create_role("sailors", mentionable=True)
    panel = await admin.slash("seabattle-admin night")
    assert "Nothing is booked yet" in panel.text
    assert "Friday 20:00" in panel.text
    await admin.select(await admin.select(panel, "monday"), "tournament")
    await fill_in(admin, panel, "Change the time", "19h")
    await world.restart()
    assert (await world.dump("nights")) == {"nights": []}
    await admin.click(panel, "Book it")
    await pick(world, await admin.select(panel, "sunday"), "Role to ping", role)
    (night,) = (await world.dump("nights"))["nights"]
    wanted = {"weekday": 6, "minute": 19 * 60, "kind": "tournament", "role_id": role.id}
    assert wanted.items() <= night.items()
    world.env.backend.delete_role(world.guild.id, role.id)
    await world.env.settle()
    await admin.click(panel, "All settings")
    assert "Sunday 19:00" in panel.text
    assert "Its role has been deleted" in panel.text
    await admin.click(await admin.click(panel, "Game night"), "Turn off")
    assert "Book it" in panel.buttons
    assert (await world.dump("nights")) == {"nights": []}


async def test_everyone_is_refused_as_the_role_for_challenges(world):
    refusal = await choose(world, "Role for open challenges", world.guild.default_role)
    assert "I don't ping everyone" in refusal.text
    assert (await server_choices.of(world.context, world.guild.id)).challenge_role_id is None


@pytest.mark.postgres_too
async def test_the_touch_board_is_switched_for_one_server(world):
    admin, ann = world.admin, world.ann
    panel = await admin.slash(SETTINGS)
    assert "host has to give it an address" in panel.text
    assert "Touch board: turn on" not in panel.enabled
    await world.serve_page()
    board = await ann.start()
    await admin.click(await admin.slash(SETTINGS), "Touch board: turn off")
    await world.restart()
    assert "switched off" in (await ann.click(board, "Open board")).text
    assert "Open board" not in (await ann.fire(board, "A1")).buttons
    assert "Invite a friend" not in (await play_someone(ann)).buttons
    elsewhere = world.join("dan", *await world.server())
    assert "Open board" in (await elsewhere.start()).buttons
    with world.env._bot_scope():
        world.context.touch_board.set_address(None)
    panel = await admin.click(await admin.slash(SETTINGS), "Touch board: turn on")
    assert "**Touch board: on**\n⚠️ It has no address" in panel.text


@pytest.mark.postgres_too
async def test_it_counts_who_played_this_week_and_who_came_back(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await world.serve_page()
    await world.go_to("2026-01-04T12:00Z")  # A Sunday.
    await ann.fire(await ann.start(), "A1")
    board, first, second = await world.duel(bob, cat, pace="daily", extra_shot=False)
    await first.fire(board, "A1")
    await (elsewhere := world.join("eve", *await world.server())).fire(
        await elsewhere.start(), "A1"
    )
    await world.pass_time(DAY * 0.6)
    await second.fire(board, "A1")
    await world.admin.start()  # With no shot, this is not playing.
    dan, fay = world.join("dan"), world.join("fay")
    await dan.fire(await dan.click(await dan.slash("raid"), "Take a shot"), "A1")
    tab = await guest(world, (await invite(fay))[1])
    if tab.scene["step"] == "place":
        await tab.press("Start battle")
    await tab.fire("A1")
    panel = await world.admin.slash(SETTINGS)
    assert panel.ephemeral
    assert "this week: **4**. Back from last week: **2** of 3." in panel.text
