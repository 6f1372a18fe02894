"""Ten ships, and columns lettered in Cyrillic, on both front ends."""

import json
import re

import pytest

from seabattle.engine import TEN, format_fleet
from seabattle.language import CYRILLIC
from seabattle.locales import find_language
from tests.support.bot.events import Arena, Raid
from tests.support.bot.nemesis import FLEET, hide

PERELMAN = "A1-A4 C1-C3 C5-C7 A6-A7 A9-A10 C9-C10 E1 G4 J6 F9"
IN_CYRILLIC = "А1-А4 В1-В3 В5-В7 А6-А7 А9-А10 В9-В10 Д1 Ж4 К6 Е9"


def said(english):
    return find_language("ru").catalogue.gettext(english)


async def choose_cyrillic(player, command="settings"):
    await player.select(await player.slash(command), "ru-Cyrl")


async def type_in(player, message, text):
    (label,) = (
        name for name, one in message.buttons.items() if one["custom_id"].startswith("sb:type")
    )
    form = await player.actor.click(message, label=label)
    return player.answer(await player.actor.submit_modal(form, {"text": text}))


async def last_shot(world, board):
    return str((await world.match(board)).game.target_of(0).shots[-1].square)


async def test_ten_ships_are_placed_with_two_taps_each(world):
    ann = world.ann
    panel = await ann.slash("new", rules="ten")
    await world.rig(panel, 0, "J1-J4 H1-H3 H5-H7 J6-J7 J9-J10 H9-H10 A1 A3 A5 A7")
    await ann.select(panel, "0")
    for ship in PERELMAN.split():
        await ann.click(panel, ship[0])
        await ann.click(panel, ship.partition("-")[0])
    assert format_fleet((await world.match(panel)).game.fleets[0]) == PERELMAN
    assert "Start battle" in panel.enabled
    assert "Left" not in panel.buttons


@pytest.mark.parametrize(
    "text",
    [
        PERELMAN,
        "a1 down, c1 down, c5 down, a6 down, a9 down, c9 down, e1, g4, j6, f9",
        "E1 G4 J6 F9 A1-4 C1-3 C5-7 A6-7 A9-10 C9-10",
    ],
)
async def test_ten_ships_are_typed(world, text):
    panel = await world.ann.type(await world.ann.slash("new", rules="ten"), text)
    assert format_fleet((await world.match(panel)).game.fleets[0]) == PERELMAN


async def test_it_has_its_own_records_and_ratings_and_the_daily_stays_classic(world):
    ann = world.ann
    board = await ann.start(rules="ten")
    assert "2 Cruisers, 3 Destroyers, 4 Patrol boats" in board.files[0][1]
    assert "%" in (await ann.click(board, "Hint")).text
    await ann.win(board, misses=2)
    assert "Best moment" in (await ann.click(board, "Review")).text
    await world.finish((await world.duel(rules="ten"))[0], ann, world.bob)
    assert "`1.` **ann**" in (await ann.slash("leaderboard", board="ten-ratings")).text
    assert "Nobody" in (await ann.slash("leaderboard", board="classic-ratings")).text
    assert "Ten · Normal**\nPlayed 1" in (await ann.page("stats", "The computer")).text
    await ann.select(await ann.page("play", "Play someone"), "ten")
    assert len((await world.match(await ann.slash("daily"))).rules.ships) == 5


async def test_a_salvo_of_ten_fits_its_buttons(world):
    ann = world.ann
    board = await ann.start(rules="ten", salvo=True, level="easy")
    await world.rig(board, 0, PERELMAN)
    await ann.type(board, "A1 B1 C1 D1 E1")
    due = (await world.match(board)).shots_due
    for letter in "ABCDEFGHIJ"[:due]:
        await ann.fire(board, f"{letter}10")
    await ann.click(board, "Fire salvo")
    assert due >= 9
    assert (await world.match(board)).shots_by(0) == 5 + due


async def test_every_event_and_the_page_take_it(world):
    await world.serve_page()
    assert (await (await Raid.begun(world, rules="ten")).wave()).rules == TEN
    arena = await Arena.opened(world, world.ann, world.bob, rules="ten")
    assert (await arena.game_of(world.ann)).rules == TEN
    for command in ("hunt", "tournament"):
        assert "· Ten" in (await world.cat.slash(command, rules="ten")).text
    tab = await world.cat.open_board(await world.cat.slash("new", rules="ten"))
    await tab.type(PERELMAN)
    await tab.place()
    assert format_fleet((await world.match(tab.scene["id"])).game.fleets[0]) == PERELMAN


async def test_nemesis_learns_ten_fleets_apart_from_classic_ones(world):
    for fleet, rules, count in ((FLEET, "classic", 1), (PERELMAN, "ten", 1), (FLEET, "classic", 2)):
        await hide(world.ann, fleet, rules=rules)
        assert f"remembers {count} fleet" in (await world.ann.page("review", "Nemesis")).text


async def test_a_member_reads_and_types_cyrillic_in_private_and_it_is_stored_in_latin(world):
    ann = world.ann
    await choose_cyrillic(ann)
    panel = await type_in(ann, await ann.slash("new", rules="ten", private=True), IN_CYRILLIC)
    await ann.click(panel, said("Start battle"))
    assert "".join(one for one in panel.buttons if len(one) == 1) == CYRILLIC
    for typed, stored in (("в5", "C5"), ("Е 6", "F6"), ("к10", "J10"), ("a2", "A2")):
        await type_in(ann, panel, typed)
        assert await last_shot(world, panel) == stored
    assert "А2: " in panel.text
    assert not re.search(r"[A-J]\d", panel.text + panel.files[0][1])
    for look_alike in ("B7", "e7"):
        assert "А Б В Г" in (await type_in(ann, panel, look_alike)).text
    assert "В5" in (await ann.slash("fire", square="в5")).text
    assert "В7" in await ann.suggestions("в")
    await world.restart()
    await ann.click(await ann.click(panel, "Ж"), "Ж3")
    (game,) = json.loads((await ann.slash("data")).files[0][0])["games"]
    assert game["fleet"] == PERELMAN
    assert "G3" in game["shots"]
    assert game["shots"].isascii()


async def test_a_typed_square_is_read_as_the_board_in_front_of_the_member_is_lettered(world):
    ann, bob = world.ann, world.bob
    await choose_cyrillic(ann)
    board = await ann.slash("new", rules="grid", level="easy")
    assert "G" in board.buttons  # The server's own boards are still in Latin letters.
    await type_in(ann, board, "д5")
    assert await last_shot(world, board) == "E5"
    assert "E5: " in board.text
    assert "E5" in (await type_in(ann, board, "E5")).text
    await type_in(ann, board, "в5")
    assert (await world.match(board)).shots_by(0) == 1
    await type_in(ann, await ann.click(board, "My fleet"), "в5")
    assert await last_shot(world, board) == "C5"

    await choose_cyrillic(world.admin, "seabattle-admin settings")
    board = await bob.slash("new", rules="grid", level="easy")
    assert "Ж" in board.buttons
    assert "А Б В Г" in (await bob.slash("fire", square="B4")).text
    board = await bob.slash("fire", square="в4")
    assert await last_shot(world, board) == "C4"
    assert "В4: " in board.text


async def cyrillic_member_on_a_latin_board(world):
    await choose_cyrillic(world.ann)
    return r"\b[A-J]\d", r"\b[А-К]\d"


async def latin_member_on_a_cyrillic_board(world):
    await choose_cyrillic(world.admin, "seabattle-admin settings")
    return r"\b[А-К]\d", r"\b[A-J]\d"


def all_text(message):
    return " ".join([message.text, *message.buttons, *(alt for _, alt in message.files)])


@pytest.mark.parametrize(
    "arrange", [cyrillic_member_on_a_latin_board, latin_member_on_a_cyrillic_board]
)
async def test_private_answers_about_a_public_board_are_lettered_as_it_is(world, arrange):
    ann = world.ann
    as_board, as_member = await arrange(world)

    async def tap(message, action):
        (label,) = (
            label
            for label, one in message.buttons.items()
            if one.get("custom_id", "").startswith(f"sb:{action}:")
        )
        return await ann.click(message, label)

    def check(answer, wanted=as_board, unwanted=as_member):
        assert re.search(wanted, all_text(answer))
        assert not re.search(unwanted, all_text(answer))
        return answer

    board = await ann.slash("new", rules="grid", level="easy")
    check(await tap(check(await tap(board, "hint")), "hint-fire"))
    check(await tap(board, "status"))
    for command in ("hint", "status"):
        check(await ann.slash(command))
    panel = await tap(board, "fleet")
    for action in ("hint", "status"):
        check(await tap(panel, action), as_member, as_board)
    check(await ann.slash("status"), as_member, as_board)
    check(await tap(await world.bob.slash("raid"), "raid-status"))


async def test_the_page_is_lettered_as_its_member_chose(world):
    await world.serve_page()
    await choose_cyrillic(world.ann)
    panel = await world.ann.slash("new", rules="grid", private=True)
    link = (await world.ann.click(panel, said("Open board"))).buttons[said("Open board")]["url"]
    tab = await world.tab().follow(link)
    assert "".join(tab.scene["rules"]["letters"]) == CYRILLIC[:7]
    await tab.type("в2")
    assert await last_shot(world, panel) == "C2"
