"""Who is spoken to in which language, with the real catalogues."""

import re

import pytest

from seabattle.db.database import upsert
from seabattle.locales import find_language
from seabattle.members.tables import players
from tests.support.bot.world import MINUTE


def said(code, english):
    text = find_language(code).catalogue.gettext(english)
    assert text != english
    return text


async def choose_for_server(world, code):
    await world.admin.select(await world.admin.slash("seabattle-admin settings"), code)


@pytest.mark.postgres_too
async def test_private_answers_follow_discord_until_a_language_is_chosen(world):
    ann = world.ann
    world.speak("es-419", ann)
    world.speak("ja", world.bob)
    assert said("es", "Quick game") in (await ann.slash("help")).buttons
    assert "Quick game" in (await world.bob.slash("help")).buttons

    settings = await ann.select(await ann.slash("settings"), "ru")
    assert "Русский" in settings.text
    assert said("ru", "Pings") in settings.text
    await world.restart()
    refusal = await ann.slash("board")
    assert said("ru", "You have no game in this channel.") in refusal.text

    await ann.select(await ann.slash("settings"), "auto")
    assert said("es", "Quick game") in (await ann.slash("help")).buttons


async def test_a_language_chosen_through_another_process_is_soon_followed(world):
    await world.ann.slash("help")
    async with world.context.database.write() as connection:
        await upsert(connection, players, user_id=world.ann.id, language="de")
    await world.pass_time(2 * MINUTE)
    assert said("de", "Quick game") in (await world.ann.slash("help")).buttons


@pytest.mark.postgres_too
async def test_a_public_board_is_in_the_servers_language_whoever_taps_it(world):
    ann = world.ann
    world.speak("fr", ann)
    await choose_for_server(world, "de")
    board = await ann.slash("new", rules="grid")
    await ann.fire(board, "A1")
    assert said("de", "Resign") in board.buttons
    assert said("de", "Cruiser") in board.files[0][1]
    panel = await ann.click(board, said("de", "My fleet"))
    assert said("fr", "Resign") in panel.buttons


async def test_what_is_live_in_a_server_changes_with_its_language(world):
    await world.admin.slash("seabattle-admin daily", time="9:00")
    await world.go_to("2026-01-01T09:00:01Z")
    post = world.public()[-1]
    board = await world.ann.slash("new", rules="grid")
    hunt, tournament = await world.bob.slash("hunt"), await world.bob.slash("tournament")
    await choose_for_server(world, "pt_BR")
    await world.pass_time(MINUTE)
    labels = {"Play today": post, "Resign": board, "Join the hunt": hunt, "Leave": tournament}
    for label, message in labels.items():
        assert said("pt_BR", label) in message.buttons


async def test_outside_servers_a_game_keeps_the_language_of_whoever_began_it(world):
    chat = world.group_chat()
    ann, bob = world.ann.at(chat), world.bob.at(chat)
    world.speak("ru", ann)
    world.speak("de", bob)
    board, hunt = await ann.slash("challenge", rules="grid"), await ann.slash("hunt")
    await world.restart()
    await bob.click(board, said("ru", "Accept"))
    go = await bob.click(hunt, said("ru", "Join the hunt"))
    assert said("ru", "Resign") in board.buttons
    assert said("ru", "Join the hunt") in hunt.buttons
    assert not re.search("[а-я]", go.text + go.files[0][1])


async def test_status_is_understood_in_english_and_in_the_members_language(world):
    world.speak("ru")
    await world.ann.slash("new", rules="grid")
    own_word = find_language("ru").catalogue.pgettext("typed instead of a square", "status")
    for word in ("status", own_word, own_word.upper()):
        read_out = await world.ann.slash("fire", square=word)
        assert read_out.ephemeral
        assert said("ru", "It is your turn.") in read_out.text


async def test_a_chosen_language_is_exported_and_deleted(world):
    ann = world.ann
    await ann.select(await ann.slash("settings"), "fr")
    data = await ann.slash("data")
    assert b'"fr"' in data.files[0][0]
    await ann.click(await ann.click(data, said("fr", "Delete my data")), said("fr", "Yes, delete"))
    assert "Quick game" in (await ann.slash("help")).buttons
