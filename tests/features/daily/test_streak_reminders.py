"""Reminders for members whose streak is at risk."""

from tests.support.bot.seasons import ADMIN, TICK, fix_puzzles, play
from tests.support.bot.world import DAY, HOUR, MINUTE


def reminders(world):
    return [one for one in world.public() if "Keep your streak" in one.text]


async def test_one_reminder_a_day_pings_those_who_asked_and_have_a_streak_at_risk(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await fix_puzzles(world)
    assert "Remind me" not in (await play(world.admin, 30)).buttons  # There is no daily channel.
    await world.admin.slash(f"{ADMIN} daily")
    for player in (ann, bob, cat):
        assert (
            world.channel.mention in (await player.click(await play(player, 30), "Remind me")).text
        )
    await world.go_to("2026-01-02T20:59Z")
    await play(cat, 30)
    assert reminders(world) == []
    for _ in range(3):
        await world.pass_time(MINUTE)
        await world.pass_time(TICK)
        await world.restart()
    (reminder,) = reminders(world)
    assert reminder.pings == [ann.id, bob.id]
    await ann.win(await ann.click(reminder, "Play today"))
    await cat.click(reminder, "Stop reminding me")
    for _ in range(2):
        await world.pass_time(DAY)
        await world.pass_time(TICK)
    # Bob's streak lapsed on the 2nd, and Ann's on the 3rd.
    assert [one.pings for one in reminders(world)[1:]] == [[ann.id]]


async def test_a_reminder_missed_while_the_bot_was_down_is_not_sent_late(world):
    await world.admin.slash(f"{ADMIN} daily")
    await fix_puzzles(world)
    await world.ann.click(await play(world.ann, 30), "Remind me")
    await world.go_to("2026-01-02T20:00Z")
    await world.restart(5 * HOUR)
    for _ in range(2):
        await world.pass_time(TICK)
    assert reminders(world) == []


async def test_someone_who_has_left_is_not_mentioned_and_is_looked_up_once(world):
    await world.admin.slash(f"{ADMIN} daily")
    await fix_puzzles(world)
    for player in (world.ann, world.bob):
        await player.click(await play(player, 30), "Remind me")
    world.guild.remove_member(world.bob.actor)
    await world.pass_time(HOUR)
    before = len(world.env.http_requests)
    await world.go_to("2026-01-02T21:01Z")
    for _ in range(2):
        await world.pass_time(TICK)
    (reminder,) = reminders(world)
    assert reminder.pings == [world.ann.id]
    assert str(world.bob.id) not in reminder.text
    assert sum("/members/" in one.path for one in world.env.http_requests[before:]) == 2
