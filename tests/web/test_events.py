"""Opening, joining and running each kind of event on the page."""

import pytest

from seabattle.members import preferences
from tests.support.bot.events import wait
from tests.support.bot.world import MINUTE, ships
from tests.support.pages import lead_of, parts, rows_of


async def opened(world, kind, label="Start", player=None, **fields):
    tab = await (player or world.ann).open_home("events")
    await tab.press(f"New {kind}")
    await tab.press(label, **{"rule_set": "grid"} | fields)
    return tab


def values(scene):
    return {one["name"]: one["value"] for one in parts(scene) if "value" in one}


def event_of(tab):
    return int(tab.scene["subject"][1:])


@pytest.mark.parametrize(
    ("kind", "label"),
    [("hunt", "Start"), ("raid", "Start"), ("arena", "Start"), ("tournament", "Open the sign-up")],
)
async def test_an_event_gets_the_post_that_its_command_gives_and_only_one(world, kind, label):
    await opened(world, kind, label)
    other = world.guild.create_text_channel("other")
    await world.env.settle()
    by_command = await world.join("ann", channel=other).slash(kind, rules="grid")
    await world.restart()
    await wait(world, 25)
    (post,) = world.public()
    assert list(post.buttons) == list(by_command.buttons)
    assert post.text.splitlines()[:2] == by_command.text.splitlines()[:2]
    assert post.pings == []


async def test_opening_again_meets_the_limits_of_discords_commands(world):
    tab = await opened(world, "raid")
    assert (await tab.do("open-raid", rule_set="ten"))["subject"] == tab.scene["subject"]
    hunt = {"rule_set": "grid", "minutes": 10, "own_fleet": False}
    answers = [(await tab.do("open-hunt", **hunt))["type"] for _ in range(4)]
    assert answers == ["sheet"] * 3 + ["refusal"]
    arena = {"rule_set": "grid", "salvo": False, "starts": ""}
    assert "15 to 120" in (await tab.do("open-arena", **arena, minutes=5))["text"]
    await tab.do("open-arena", **arena, minutes=15)
    refusal = await tab.do("open-arena", **arena, minutes=15)
    assert len(world.public()) == 5
    assert refusal["text"] in (await world.ann.slash("arena")).text.replace("**", "")


async def test_an_organiser_cannot_call_off_a_hunt_or_a_raid(world):
    for kind, why in (("hunt", "can't be called off"), ("raid", "Only its organiser")):
        tab = await opened(world, kind)
        assert why in (await tab.do("call-off", event=event_of(tab)))["text"]


@pytest.mark.postgres_too
async def test_a_hunt_is_followed_to_its_end_and_another_starts_from_its_terms(world):
    ann = await opened(world, "hunt", minutes=30, own_fleet=True)
    await ann.place()
    (hunt,) = (await world.dump("events"))["events"]
    await ann.do("open", subject=f"e{hunt['id']}")
    assert ann.labels == []
    bob = await world.bob.open_home()
    game = await bob.press("Join the hunt")
    for square in ships(await world.match(game["id"]), 1):
        await bob.fire(square)
    await world.env.settle()
    assert [row["name"] for row in rows_of(await ann.now(), "Standings")] == ["bob"]
    for is_listed in (False, True):
        await preferences.change(world.context, world.bob.id, "listed", is_listed)
        await world.env.settle()
        assert len(rows_of(await ann.now(), "Standings")) == is_listed
    await bob.press("Standings")
    assert (await bob.press("Your game"))["id"] == game["id"]

    await world.pass_time(31 * MINUTE)
    await wait(world, 5)
    assert "🏆 bob wins!" in lead_of(await ann.now())["lines"]
    late = await world.cat.open_home()
    assert (await late.do("join-hunt", event=hunt["id"]))["type"] == "refusal"
    await bob.do("erase-yes")
    assert "bob" not in str(await ann.do("open", subject=f"e{hunt['id']}"))
    assert values(await ann.press("New hunt")) == {
        "rule_set": "grid",
        "minutes": 30,
        "own_fleet": False,
    }


async def test_an_arena_leads_to_its_game_and_leaves_out_whoever_has_opted_out(world):
    await preferences.change(world.context, world.bob.id, "listed", False)
    ann = await opened(world, "arena")
    await ann.press("Join")
    await ann.press("Pause")
    await ann.press("Join")
    bob = await world.bob.open_home()
    await bob.press("Join the arena")
    assert "Call off" not in bob.labels
    assert "Only its organiser" in (await bob.do("call-off", event=event_of(bob)))["text"]
    await wait(world, 5)
    assert (await ann.now())["next"] == (await bob.now())["next"] is not None
    assert [row["name"] for row in rows_of(ann.scene, "Standings")] == ["ann"]


async def test_a_tournament_is_run_by_its_organiser_and_a_late_leave_forfeits_nothing(world):
    ann = await opened(world, "tournament", "Open the sign-up")
    (post,), event = world.public(), event_of(ann)
    bob, dan = await world.bob.open_home(f"e{event}"), world.join("dan")
    for _ in range(2):
        await bob.press("Join")
        await bob.press("Leave")
    await bob.press("Join")
    assert "2 more players" in (await ann.press("Start"))["text"]
    for player in (dan, world.cat, world.ann):
        await player.click(post, "Join")
    for verb, more in (("tournament-start", {}), ("tournament-remove", {"entrant": str(dan.id)})):
        assert "Only its organiser" in (await bob.do(verb, event=event, **more))["text"]
    await ann.do("tournament-remove", event=event, entrant=str(dan.id))
    assert [row["name"] for row in rows_of(ann.scene, "Entrants")] == ["bob", "cat", "ann"]

    before = await bob.now()
    await ann.press("Start")
    assert "started already" in (await bob.press("Leave", of=before))["text"]
    await wait(world, 5)
    await bob.now()
    await bob.press("Withdraw")
    assert "Withdraw" not in bob.labels
    await ann.press("Call off")
    assert (await ann.do("call-off", event=event))["type"] == "refusal"
    assert values(await ann.press("New tournament"))["rule_set"] == "grid"


async def test_a_start_that_could_be_two_times_is_asked_about(world):
    tab = await world.ann.open_home("arena")
    assert "can't tell when" in (await tab.press("Start", starts="soonish"))["text"]
    question = await tab.press("Start", starts="8")
    assert (len(question["buttons"]) > 1, world.public()) == (True, [])
    scene = await tab.press(question["buttons"][-1]["label"], of=question)
    assert lead_of(scene)["reason"] == "Not yet begun · #general"
    assert len(world.public()) == 1
