import pytest

from seabattle.engine import format_fleet

FLEET = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10"


async def draft(world, panel):
    return format_fleet((await world.match(panel)).game.fleets[0])


@pytest.mark.postgres_too
async def test_a_fleet_is_shuffled_typed_moved_and_turned_in_private(world):
    ann = world.ann
    panel = await ann.slash("new")
    dealt, picture = await draft(world, panel), panel.files
    await ann.click(panel, "Shuffle")
    assert await draft(world, panel) != dealt
    assert panel.files != picture
    await ann.type(panel, FLEET.lower())
    await ann.select(panel, "4")
    for step in ("Left", "Up", "Turn", "Right", "Down"):
        await ann.click(panel, step)
    assert await draft(world, panel) == FLEET.replace("J9-J10", "I9-J9")
    assert panel.ephemeral
    assert world.public() == []
    board = await ann.click(panel, "Start battle")
    assert await draft(world, board) == FLEET.replace("J9-J10", "I9-J9")


async def test_a_clash_is_marked_and_named_and_blocks_the_start(world):
    panel = await world.ann.slash("new")
    await world.ann.type(panel, FLEET)
    await world.ann.select(panel, "0")
    await world.ann.click(panel, "Right")
    assert "The Carrier touches the Dreadnought" in panel.text
    assert "touches" in panel.files[0][1]
    assert "Start battle" not in panel.enabled
    forced = await world.press(world.ann, panel, panel.buttons["Start battle"]["custom_id"])
    assert "touches" in forced.text
    assert world.public() == []


async def test_a_mistyped_fleet_is_explained_and_loses_nothing(world):
    panel = await world.ann.slash("new")
    before = await draft(world, panel)
    answer = await world.ann.type(panel, "A1-A5")
    assert answer.ephemeral
    assert "It needs lengths 5, 4, 3, 3, 2" in answer.text
    assert await draft(world, panel) == before


async def test_the_draft_is_reopened_even_after_a_restart(world):
    panel = await world.ann.slash("new")
    await world.ann.type(panel, FLEET)
    await world.restart()
    for command in ("fleet", "board", "new"):
        again = await world.ann.slash(command)
        assert again.ephemeral
        assert again.files == panel.files
    assert "once the fleets are placed" in (await world.ann.slash("fire", square="A1")).text


async def test_an_outdated_panel_cannot_start_with_a_fleet_it_does_not_show(world):
    old = await world.ann.slash("new")
    new = await world.ann.slash("fleet")
    await world.ann.click(new, "Shuffle")
    await world.ann.click(old, "Start battle")
    assert world.public() == []
    assert old.files == new.files
    await world.ann.click(old, "Start battle")
    assert "fixed now" in (await world.ann.click(new, "Shuffle")).text


async def test_an_outdated_panel_says_why_it_has_changed(world):
    old = await world.ann.slash("new")
    await world.ann.click(await world.ann.slash("fleet"), "Shuffle")
    assert "changed on another one" in (await world.ann.click(old, "Start battle")).text


@pytest.mark.postgres_too
async def test_a_placed_fleet_is_kept_for_other_settings_if_it_fits_and_otherwise_asks(world):
    ann = world.ann
    old = await ann.slash("new")
    await ann.type(old, FLEET)
    harder = await ann.slash("new", level="hard", touching=True)
    assert "ships may touch · Hard" in harder.text
    assert await draft(world, harder) == FLEET
    assert "Hard" in (await ann.click(old, "Shuffle")).text
    assert await draft(world, old) == FLEET
    question = await ann.slash("new", rules="grid")
    assert "You have placed a fleet" in question.text
    assert world.public() == []
    assert "Grid" in (await ann.click(question, "Yes, resign and start")).text


async def test_accepting_a_challenge_leaves_a_placed_fleet_alone(world):
    panel = await world.bob.slash("new")
    await world.bob.type(panel, FLEET)
    await world.duel(rules="grid")
    assert await draft(world, await world.bob.click(panel, "Start battle")) == FLEET
