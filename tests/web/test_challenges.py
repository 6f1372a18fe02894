"""Challenging and answering on the page, and showing a game in the channel."""

import discord
import pytest

from seabattle.members import preferences
from seabattle.servers import server_choices, touch_board
from tests.support.bot.events import wait
from tests.support.bot.world import MINUTE
from tests.support.pages import rows_of

TERMS = {"pace": "live", "rated": True}
EVENT = {"rule_set": "grid", "salvo": False, "starts": ""}
POSTING = {
    "challenge": TERMS,
    "play-computer": {"is_public": True},
    "open-hunt": {"rule_set": "grid", "minutes": 10, "own_fleet": False},
    "open-raid": {"rule_set": "grid"},
    "open-arena": {**EVENT, "minutes": 30},
    "open-tournament": {**EVENT, "pace": "live"},
}


def names(scene, under):
    return [row["name"] for row in rows_of(scene, under)]


@pytest.mark.postgres_too
async def test_a_member_is_found_challenged_once_and_pinged_as_in_discord(world):
    odd = world.join("odd", nick="**odd** @everyone")
    await world.finish(*await world.duel(rules="grid"))
    for player in (world.cat, odd):
        await player.win(await player.start(rules="grid"))
    await preferences.change(world.context, world.cat.id, "listed", False)
    tab = await world.ann.open_home("challenge")
    assert names(tab.scene, "Past opponents") == ["bob"]
    assert names(tab.scene, "Lately playing here") == ["**odd** @everyone"]
    assert names(await tab.do("find-members", name="@ca"), "") == ["cat"]

    await tab.do("choose", subject="challenge", rule_set="grid")
    game = await tab.do("challenge", pace="daily", rated=False, opponent=str(odd.id))
    await world.env.settle()
    post, match = world.public()[-1], await world.match(game["id"])
    assert (match.rules.rule_set, match.pace, match.rated) == ("grid", "daily", False)
    assert (post.game_id, post.pings) == (match.id, [odd.id])
    assert "@everyone" not in post.text
    for opponent, why in (
        (odd.id, "already"),
        (world.ann.id, "yourself"),
        (world.bot.user.id, "Bots"),
        (12345, "aren't in this server"),
    ):
        assert why in (await tab.do("challenge", **TERMS, opponent=str(opponent)))["text"]
    await odd.click(post, "Decline")
    assert (await tab.now())["step"] == "over"


async def test_an_open_challenge_calls_the_role_and_goes_to_whoever_accepts_first(world):
    role = world.guild.create_role("duellists", mentionable=True)
    await server_choices.change(world.context, world.guild.id, challenge_role_id=role.id)
    elsewhere = world.join("dan", *await world.server())
    ann, bob, cat, dan = [
        await one.open_home() for one in (world.ann, world.bob, world.cat, elsewhere)
    ]
    game = (await ann.do("challenge", **TERMS))["id"]
    await world.env.settle()
    assert world.public()[-1].pings == [role.id]
    assert (await dan.do("accept", game=game))["type"] == "refusal"
    await bob.press("Play someone")
    question = await bob.press("ann's open challenge")
    assert question["lines"][1] == "Classic · rated"
    assert (await bob.press("Accept", of=question))["step"] == "place"
    assert (await cat.do("see-challenge", game=game))["was_ignored"]
    assert (await bob.do("accept", game=game))["step"] == "place"
    assert "accepted already" in (await cat.do("accept", game=game))["text"]
    assert (await ann.now())["step"] == "place"


async def test_a_lapsed_challenge_is_made_again_in_place_of_its_post(world):
    tab = await world.ann.open_home()
    first = (await tab.do("challenge", **TERMS, opponent=str(world.bob.id)))["id"]
    await world.pass_time(11 * MINUTE)
    await wait(world, 5)
    await tab.now()
    again = await tab.press("Try again")
    await world.env.settle()
    assert [one.game_id for one in world.public()] == [again["id"]] != [first]
    assert "already" in (await tab.do("try-again", game=first))["text"]


async def test_a_duel_that_begins_on_the_page_gets_its_thread(world):
    await server_choices.change(world.context, world.guild.id, duel_threads=True)
    board = await world.bob.challenge(opponent=world.ann.actor)
    game = await (await world.ann.open_home()).press("Accept")
    assert (await world.match(game["id"])).place.channel_id == board.id
    assert "is played in" in board.text


async def test_a_game_is_shown_in_the_channel_midway_after_a_restart_question_and_again(world):
    tab = await world.ann.open_home()
    await tab.do("play-computer", is_public=True)
    await tab.press("Keep private")
    await tab.place()
    await tab.do("resign", game=tab.scene["id"], seen=tab.seen)
    await tab.do("choose", subject="", rule_set="grid")
    await tab.do("play-computer")
    await tab.fire("A1")
    assert world.public() == []
    for _ in range(2):
        game = await tab.do("audience", game=tab.scene["id"], is_public=True)
        await world.env.settle()
        assert [one.game_id for one in world.public()] == [game["id"]]
    assert "Show in channel" not in tab.labels
    await tab.do("choose", subject="", level="hard")
    question = await tab.do("play-computer", is_public=True)
    game = await tab.press(question["buttons"][1]["label"], of=question)
    assert not (await world.match(game["id"])).private
    await tab.fire("A1")
    await tab.do("resign", game=game["id"], seen=tab.seen)
    assert not (await world.match((await tab.do("rematch", game=game["id"]))["id"])).private


async def test_a_member_who_is_taken_out_of_a_private_thread_posts_no_more_there(world):
    channel = world.bot.get_channel(world.channel.id)
    thread = await channel.create_thread(name="secret", type=discord.ChannelType.private_thread)
    await thread.add_user(ann := discord.Object(world.ann.id))
    await world.env.settle()
    (inside,) = world.channel.threads
    tab = await world.ann.at(inside).open_home()
    assert (await tab.do("challenge", **TERMS))["type"] == "game"
    await thread.remove_user(ann)
    assert "can't use commands" in (await tab.do("challenge", **TERMS))["text"]


async def mute(world):
    await world.restrict(world.ann, use_application_commands=False)


async def leave(world):
    world.guild.remove_member(world.ann.actor)
    await world.env.settle()


async def switch_off(world):
    await touch_board.switch(world.context, world.guild.id, is_on=False)


async def keep_games_elsewhere(world):
    games = world.guild.create_text_channel("games")
    await world.env.settle()
    await server_choices.change(world.context, world.guild.id, game_channels=(games.id,))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (mute, "can't use commands"),
        (leave, "can't use commands"),
        (switch_off, "switched off"),
        (keep_games_elsewhere, "#games"),
    ],
)
async def test_nothing_is_posted_where_a_command_could_not_be(world, change, why):
    tab = await world.ann.open_home()
    private = (await tab.do("play-computer"))["id"]
    draft = await tab.do("open-hunt", **POSTING["open-hunt"] | {"own_fleet": True})
    await change(world)
    commands = POSTING | {"audience": {"game": private, "is_public": True}}
    commands["confirm"] = {"game": draft["id"], "side": 0, "draft": draft["draft"]}
    if change is keep_games_elsewhere:  # As in Discord, that game is then private.
        await tab.do("play-computer", **commands.pop("play-computer"))
    for verb, fields in commands.items():
        assert why in (await tab.do(verb, **fields))["text"], verb
    await wait(world, 25)
    assert world.public() == []
