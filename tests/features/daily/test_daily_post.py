from datetime import datetime

import pytest

from seabattle.hosting.installation import Installation
from tests.support.bot.world import DAY, HOUR, running_world

DAILY, CHECK = "seabattle-admin daily", "seabattle-admin check"


def stamp(moment):
    return f"<t:{int(datetime.fromisoformat(moment).timestamp())}:F>"


def requests(world, method):
    return [
        one
        for one in world.env.http_requests
        if (one.method, one.path[:9]) == (method, "/channels")
    ]


async def test_setting_up_answers_with_the_next_time_and_the_post_pings_its_role(world):
    role = world.guild.create_role("sailors", mentionable=True)
    answer = await world.admin.slash(DAILY, time="9:30 PM", timezone="new york", role=role)
    assert answer.ephemeral
    assert stamp("2026-01-02T02:30Z") not in answer.text
    assert stamp("2026-01-01T02:30Z") in answer.text
    await world.go_to("2026-01-01T02:29Z")
    assert world.public() == []
    await world.go_to("2026-01-01T02:30Z")
    (post,) = world.public()
    assert post.pings == [role.id]
    assert list(post.buttons) == ["Play today", "Today's table"]
    assert post.files
    await world.admin.slash("seabattle-admin daily-off")
    await world.pass_time(2 * DAY)
    assert len(world.public()) == 1
    assert "is off" in (await world.admin.slash(CHECK)).text


async def test_bad_settings_are_explained_and_change_nothing(world):
    assert "no 25:00" in (await world.admin.slash(DAILY, time="25:00")).text
    assert "time zone" in (await world.admin.slash(DAILY, timezone="Mars/Base")).text
    closed = world.channel_denying("send_messages", "attach_files")
    answer = await world.admin.slash(DAILY, channel=closed)
    assert "**Send Messages**" in answer.text
    assert "**Attach Files**" in answer.text
    assert "is off" in (await world.admin.slash(CHECK)).text
    assert (await world.admin.suggestions("berl", DAILY, "timezone")) == ["Europe/Berlin"]
    assert len(await world.admin.suggestions("a", DAILY, "timezone")) == 25
    assert DAILY not in world.ann.actor.available_commands(world.channel)


async def test_without_attach_files_the_post_is_text(world):
    channel = world.channel_denying("attach_files")
    assert "**Attach Files**" in (await world.admin.slash(DAILY, channel=channel)).text
    await world.go_to("2026-01-01T09:00Z")
    (post,) = world.public(channel)
    assert not post.files
    assert "Play today" in post.buttons


async def test_standings_are_edited_in_batches(world):
    await world.admin.slash(DAILY, time="0:01")
    await world.pass_time(60)
    (post,) = world.public()
    for player in (world.ann, world.bob, world.cat):
        await player.win(await player.click(post, "Play today"))
        await world.pass_time(5)
    await world.pass_time(60)
    await world.pass_time(60)
    assert len(requests(world, "PATCH")) == 1
    assert all(f"`1.` {name}" in post.text for name in ("ann", "bob", "cat"))


async def test_restarts_round_the_time_post_once_and_downtime_skips_old_days(world):
    await world.admin.slash(DAILY)
    await world.go_to("2026-01-01T08:59:58Z")
    await world.restart(5)
    await world.restart(5)
    await world.pass_time(HOUR)
    assert len(world.public()) == 1
    await world.restart(3 * DAY)
    await world.pass_time(HOUR)
    assert ["#4" in post.text for post in world.public()] == [False, True]
    await world.restart(DAY + 18 * HOUR)  # Back at 05:00, before the day's post is due.
    assert len(world.public()) == 2


async def test_changing_the_time_neither_repeats_nor_skips_a_day(world):
    await world.admin.slash(DAILY, time="9:00")
    await world.go_to("2026-01-01T10:00Z")
    assert stamp("2026-01-02T18:00Z") in (await world.admin.slash(DAILY, time="18h")).text
    await world.go_to("2026-01-01T18:30Z")
    await world.go_to("2026-01-02T12:00Z")
    assert len(world.public()) == 1
    await world.admin.slash(DAILY, time="8:00")
    await world.pass_time(5)
    await world.go_to("2026-01-02T23:00Z")
    assert len(world.public()) == 2


@pytest.mark.parametrize(
    ("time", "start", "posted"),
    [
        ("2:30", "2027-03-13T12:00Z", ["2027-03-14T07:30", "2027-03-15T06:30"]),
        ("1:30", "2027-11-06T12:00Z", ["2027-11-07T05:30", "2027-11-08T06:30"]),
    ],
)
async def test_daylight_saving_changes_post_once_a_day(world, time, start, posted):
    await world.go_to(start)
    await world.admin.slash(DAILY, time=time, timezone="America/New_York")
    for _ in range(96):
        await world.pass_time(HOUR / 2)
    assert [post._message.timestamp[:16] for post in world.public()] == posted


@pytest.mark.postgres_too
async def test_a_refusing_channel_pauses_its_own_server_and_is_not_retried(world):
    guild, channel = await world.server()
    await world.manager(guild, channel).slash(DAILY)
    await world.admin.slash(DAILY)
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=404, code=10003, times=None)
    for _ in range(3):
        await world.pass_time(10 * HOUR)
    assert len(world.public(channel)) == 1
    assert [request.path for request in requests(world, "POST")].count(path) == 1
    assert "paused, because its channel has been deleted" in (await world.admin.slash(CHECK)).text
    assert "paused" in (await world.admin.slash("daily")).text
    world.env.backend.faults.pop()
    await world.admin.slash(DAILY, time="1:00")
    await world.pass_time(5)
    assert len(world.public()) == 1


async def test_a_passing_failure_is_tried_again(world):
    await world.admin.slash(DAILY)
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.go_to("2026-01-01T09:00Z")
    assert world.public() == []
    await world.pass_time(30)
    await world.pass_time(30)
    assert len(world.public()) == 1


@pytest.mark.parametrize("days_later", [0, 10])
@pytest.mark.parametrize("way_out", ["delete", "opt out"])
async def test_a_member_who_leaves_the_tables_goes_from_every_post(world, way_out, days_later):
    ann = world.ann
    await world.admin.slash(DAILY, time="9:00", timezone="new york")
    await world.go_to("2026-01-05T15:00Z")
    await ann.win(await ann.slash("daily"))
    await world.go_to("2026-01-06T15:00Z")
    await world.pass_time(60)
    posts = world.public()[-2:]
    assert "`1.` ann" in posts[0].text
    assert "👑 Yesterday: ann" in posts[1].text
    await world.pass_time(days_later * DAY)
    if way_out == "delete":
        await ann.erase()
    else:
        await ann.click(await ann.slash("settings"), "Leaderboards: turn off")
    await world.pass_time(5 if way_out == "delete" else 50)
    assert not any("ann" in post.text for post in world.public())


async def test_check_tells_the_truth_about_a_deleted_role_or_channel(world):
    role, channel = world.guild.create_role("crew", mentionable=True), world.channel_denying()
    assert "It pings" in (await world.admin.slash(DAILY, role=role, channel=channel)).text
    await world.bot.get_guild(world.guild.id).get_role(role.id).delete()
    await world.env.settle()
    state = await world.admin.slash(CHECK)
    assert "role has been deleted" in state.text
    assert "It pings" not in state.text
    await world.go_to("2026-01-01T09:00Z")
    assert "<@&" not in world.public(channel)[0].text
    await world.admin.click(state, "Ping no role")
    assert "Next post" in state.text
    assert "role" not in state.text
    assert not state.buttons
    await world.bot.get_channel(channel.id).delete()
    await world.env.settle()
    state = await world.admin.slash(CHECK)
    assert "channel is gone" in state.text
    assert "Next post" not in state.text


@pytest.mark.parametrize(
    ("status", "code"),
    [(401, 0), (403, 0), (403, 40004), (403, 40333), (400, 50035)],
)
async def test_a_refusal_that_is_not_known_to_last_is_retried_ever_less_often(world, status, code):
    await world.admin.slash(DAILY)
    world.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=None)
    await world.go_to("2026-01-01T09:00Z")
    for _ in range(20):
        await world.pass_time(30)
    assert len(requests(world, "POST")) == 5
    world.env.backend.faults.pop()
    await world.pass_time(600)
    assert len(world.public()) == 1
    assert "paused" not in (await world.admin.slash(CHECK)).text


@pytest.mark.parametrize("moved_earlier", [False, True])
async def test_a_restore_from_before_the_post_does_not_repeat_it(tmp_path, errors, moved_earlier):
    installation = Installation(tmp_path)
    async with running_world(installation) as world:
        await world.admin.slash(DAILY, time="12:00")
        await world.go_to("2026-01-01T08:00Z")
        await installation.back_up(backup := tmp_path / "backup")
        if moved_earlier:
            await world.admin.slash(DAILY, time="9:00")
        await world.go_to("2026-01-01T09:00Z" if moved_earlier else "2026-01-01T12:00Z")
        await world.pass_time(HOUR)
        await world.restart(
            while_down=lambda: installation.restore(backup, world.env.now(), replace=True)
        )
        await world.pass_time(4 * HOUR)
        await world.ann.win(await world.ann.slash("daily"))
        await world.pass_time(60)
        (post,) = world.public()
        assert "`1.` ann" in post.text


async def test_an_outage_costs_a_first_post_one_search_and_not_one_for_each_past_day(world):
    await world.go_to("2026-01-20T06:00Z")
    await world.pass_time(60)
    await world.restart(HOUR)
    await world.admin.slash(DAILY, time="12:00")
    await world.go_to("2026-01-20T12:00Z")
    assert len(world.public()) == len(requests(world, "GET")) == 1


async def test_tomorrows_puzzle_is_made_before_anyone_asks(world):
    await world.pass_time(HOUR)
    assert sorted(str(row["day"]) for row in (await world.dump())["puzzles"]) == [
        "2026-01-01",
        "2026-01-02",
    ]
