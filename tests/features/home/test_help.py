import pytest

from bot.screens.offers import button_for
from bot.words.help import TOPICS
from bot.words.offers import Shortcut
from bot.words.support import SUPPORT_URL
from tests.support.pages import parts


async def test_help_opens_with_buttons_that_start_playing(world):
    ann = world.ann
    page = await ann.slash("help")
    assert page.ephemeral
    assert len(page.text) < 300
    assert page.enabled == ["Play", "Quick game", "Play today"]
    assert "Play the computer" in (await ann.click(page, "Play")).buttons

    quick = await world.bob.click(await world.bob.slash("help"), "Quick game")
    assert not quick.ephemeral
    assert "Grid" in quick.text
    assert "daily #" in (await ann.click(await ann.slash("help"), "Play today")).text
    offer = await ann.click(await ann.select(page, "friends"), "Challenge anyone")
    assert not offer.ephemeral
    assert "Accept" in offer.buttons


async def test_the_menu_has_rules_controls_levels_and_tips(world):
    page, text = await world.ann.slash("help"), ""
    await world.restart()
    for topic in TOPICS:
        shown = await world.ann.select(page, topic)
        assert shown.id == page.id
        assert shown.enabled
        text += shown.text
    for words in ("Classic", "Grid", "Salvo", "Type", "Easy", "Medium", "Normal", "Hard", "Expert"):
        assert words in text
    assert "Start in the middle" in text
    assert "cross off the water round a wreck" in text


async def test_every_shortcut_does_something_and_a_double_tap_does_it_once(world):
    page = await world.ann.select(await world.ann.slash("help"), "friends")
    await world.double_tap(world.ann, page, "Challenge anyone")
    assert len(world.public()) == len(world.private(world.ann)) == 1
    for number, shortcut in enumerate(Shortcut):
        player = world.join(f"member{number}")
        answer = await world.press(
            player, await player.slash("help"), str(button_for(shortcut.offer()).control)
        )
        assert answer.enabled or answer.components, shortcut
    assert "doesn't work" in (await world.press(world.ann, page, "sb:open:0:0:nothing")).text


@pytest.mark.parametrize("command", ["board", "review"])
async def test_a_refusal_offers_its_way_out_as_a_button(world, command):
    refusal = await world.ann.slash(command)
    assert "Play the computer" in (await world.ann.click(refusal, "Play")).buttons


async def test_a_win_offers_the_next_level_and_a_loss_does_not(world):
    ann = world.ann
    await ann.win(board := await ann.start(rules="grid", level="easy"))
    harder = await ann.click(board, "Next level: Medium")
    assert "Grid · Medium" in harder.text
    await ann.fire(harder, "A1")
    await ann.resign(harder)
    assert harder.enabled == ["Rematch", "Review"]


async def test_a_challenge_that_is_called_off_offers_another_game(world):
    board = await world.ann.slash("challenge", opponent=world.bob.actor)
    await world.bob.click(board, "Decline")
    assert "challenges anyone" in (await world.ann.click(board, "Challenge anyone")).text


async def test_help_and_the_page_link_to_the_hosts_support_if_there_is_any(world):
    await world.serve_page()
    tab = await world.ann.open_board(await world.ann.start())
    assert parts(await tab.do("open", subject="help"), "link") == []
    assert "Report a problem" not in (await world.ann.slash("help")).text
    SUPPORT_URL.set(world.context, url := "https://example.org/help")
    assert parts(await tab.do("open", subject="help"), "link")[0]["url"] == url
    assert f"[Report a problem](<{url}>)" in (await world.ann.slash("help")).text
