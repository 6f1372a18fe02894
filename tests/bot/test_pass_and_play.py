from tests.bot.world import ships, water


def is_cover(screen, player):
    return f"Pass the device to Player {player}" in screen.text and not screen.files


async def test_a_whole_game_in_one_private_message_with_a_cover_between_turns(world):
    ann = world.ann
    screen = await ann.slash("pass-and-play")
    assert screen.ephemeral and "Player 1, place" in screen.text
    await ann.click(screen, "Start battle")
    assert is_cover(screen, 2)
    await ann.click(screen, "I'm Player 2")
    await ann.click(screen, "Shuffle")
    await ann.click(screen, "Start battle")
    match = await world.match(screen)
    for hit, miss in zip(ships(match, 1), water(match, 0), strict=False):
        for player, square in ((1, hit), (2, miss)):
            if "wins" not in screen.text:
                assert is_cover(screen, player)
                await ann.click(screen, f"I'm Player {player}")
                await ann.fire(screen, square)
    assert "Player 1 wins" in screen.text
    assert len(world.channel.history(viewer=ann.actor)) == 1 and world.public() == []
    assert "No finished games" in (await ann.slash("stats")).text
    assert "Player 2 fired 16 shots" in (await ann.click(screen, "Review Player 2")).text


async def test_reopening_or_a_stale_click_shows_only_the_cover(world):
    ann = world.ann
    screen = await ann.slash("pass-and-play", rules="grid", extra_shot=False)
    await ann.click(screen, "I'm Player 1")
    stale = [screen.buttons[label]["custom_id"] for label in ("A", "My fleet", "Status")]
    for label in ("My fleet", "Status"):
        assert (await ann.click(screen, label)).id == screen.id
        await ann.click(screen, "Back")
    await ann.type(screen, "A1")
    for custom_id in stale:
        assert is_cover(await world.press(ann, screen, custom_id), 2)
    await world.restart()
    screen = await ann.slash("pass-and-play")
    assert is_cover(screen, 2)
    await ann.click(screen, "I'm Player 2")
    await ann.resign(screen)
    assert "Player 2 resigned" in screen.text


async def test_commands_do_not_reach_past_it_to_the_daily(world):
    ann = world.ann
    daily = await ann.slash("daily")
    await ann.slash("pass-and-play")
    assert is_cover(await ann.slash("pass-and-play", rules="grid"), 1)
    assert "its own buttons" in (await ann.slash("fire", square="B4")).text
    assert (await world.match(daily)).turn == 0
    assert is_cover(await ann.slash("board"), 1)
    assert "Called off" in (await ann.click(await ann.slash("resign"), "Yes, resign")).text
