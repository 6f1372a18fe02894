"""Every kind of game, played over the page's socket."""

import re

import pytest

from seabattle.engine import Level, format_fleet
from tests.support.bot.world import MINUTE, ships, water
from tests.support.pages import number, subjects


async def at_menu(player):
    tab = await player.open_board(panel := await player.slash("new"))
    await tab.press("Cancel game")
    assert (await player.world.match(tab.scene["id"])).is_over
    assert panel
    await tab.do("open", subject="")
    return tab


async def sink(world, tab, side=1):
    for square in ships(await world.match(tab.scene["id"]), side):
        await tab.fire(square)
    return tab.scene


@pytest.mark.postgres_too
async def test_a_game_from_setup_to_review_and_the_next_level(world):
    tab = await world.ann.open_board(await world.ann.slash("new", level="easy"))
    game, dealt = tab.scene["id"], tab.scene["waters"][0]["ships"]
    assert (await tab.place("shuffle"))["waters"][0]["ships"] != dealt
    rows = [{"kind": n, "start": 10 * n, "across": True} for n in range(5)]
    await tab.place("arrange", ships=rows)
    assert "touches" in (await tab.place())["text"]
    await tab.type("A1-E1 A3-D3 A5-C5 A7-C7 A9-B9")
    assert (await tab.place())["step"] == "fire"
    assert format_fleet((await world.match(game)).game.fleets[0]).startswith("A1-E1 A3-D3")

    hint = await tab.press("Hint")
    assert sum(hint["heat"]["chances"]) == pytest.approx(17, abs=0.2)
    assert "no record" in hint["cost"]
    scene = await sink(world, tab)
    assert scene["is_won"]
    assert scene["result"][0] == "You win!"
    review = await tab.press("Review")
    assert len(review["steps"]) == 17
    assert review["steps"][0]["known"] == 0
    again = await tab.press("Next level: Medium", of=scene)
    assert (await world.match(again["id"])).level is Level.MEDIUM
    await tab.do("open", subject="stats")
    assert "Played 1 · won 1" in str(await tab.press("Summary"))


async def test_the_menu_remembers_a_choice_and_asks_before_giving_a_game_up(world):
    tab = await at_menu(world.ann)
    for choice in ({"level": "easy"}, {"salvo": True}, {"rule_set": "grid"}):
        await tab.do("choose", subject="computer", **choice)
    assert (await tab.do("choose", subject="computer", rule_set="sonar"))["type"] == "refusal"
    first = await tab.press("Play")
    await tab.fire("A1")
    assert subjects(await tab.do("open", subject="games"), "Games under way") == [first["subject"]]
    question = await tab.do("play-computer")
    assert "It counts as a loss." in question["lines"]
    assert (await tab.press("Keep playing", of=question))["id"] == first["id"]
    second = await tab.press("Yes, resign and start", of=question)
    assert second["details"] == "Grid · Easy"
    assert (await world.match(first["id"])).winner == 1
    assert world.public() == []


async def test_a_shot_sent_twice_is_fired_once(world):
    tab = await world.ann.open_board(board := await world.ann.start())
    for square in (0, 0, 1):
        assert (await tab.do("fire", game=board.game_id, seen=0, squares=[square]))[
            "type"
        ] == "game"
    assert (await world.match(board)).shots_by(0) == 1
    assert "already fired" in (await tab.fire("A1"))["text"]


async def test_a_salvo_is_picked_on_either_front_end_and_fired_on_the_other(world):
    ann = world.ann
    tab = await ann.open_board(board := await ann.start(salvo=True))
    await ann.fire(board, "A1")
    assert (await tab.now())["picks"] == [0]
    assert tab.scene["due"] == 3
    await tab.fire("A1", "B2", "C3", do="pick")
    await world.env.settle()
    await ann.click(board, "Fire salvo")
    assert [shot[0] for shot in (await tab.now())["waters"][1]["shots"]] == [0, 11, 22]
    assert "5" in (await tab.type("D4"))["text"]


async def test_the_box_reads_out_and_fires(world):
    tab = await world.ann.open_board(await world.ann.start())
    assert "No shots yet." in " ".join((await tab.type("status"))["lines"])
    assert "no column K" in (await tab.type("k1"))["text"]
    assert (await tab.type("b4"))["waters"][1]["shots"][0][0] == number("B4")


async def test_the_daily_counts_in_the_server_that_the_link_came_from(world):
    tab = await at_menu(world.ann)
    assert (await tab.do("today"))["is_hunt"]
    result = (await sink(world, tab))["result"]
    assert result[0] == "You sank them all!"
    assert "Place 1 of 1 · ⭐ 40 points" in result
    assert (await tab.do("today"))["result"] == result
    assert "17 shots" in (await world.ann.slash("daily")).text


async def test_a_member_who_has_left_the_server_plays_outside_its_tables(world):
    tab = await at_menu(world.bob)
    await world.pass_time(11 * MINUTE)
    world.guild.remove_member(world.bob.actor)
    await tab.do("today")
    assert not any("this server" in line for line in (await sink(world, tab))["result"])
    assert [row["guild_id"] for row in (await world.dump())["scores"]] == [0]


async def test_a_hunt_is_hidden_on_one_page_and_hunted_on_another(world):
    hider = await world.ann.open_board(await world.ann.slash("hunt", own_fleet=True))
    await hider.type("A1-E1 A3-D3 A5-C5 A7-C7 A9-B9")
    assert (await hider.place())["result"] == ["Your fleet is hidden, and the hunt is posted."]
    (post,) = world.public()
    hunter = await world.bob.open_board(await world.bob.click(post, "Join the hunt"))
    assert hunter.scene["clock"] == {"seconds": 600, "rate": -1}
    assert "Place 1 of 1." in (await sink(world, hunter))["result"]
    assert hunter.scene["waters"][1]["ships"] == hider.scene["waters"][0]["ships"]


async def test_a_hunt_that_the_bot_cannot_post_keeps_its_fleet(world):
    ann = world.ann.at(world.channel_denying("send_messages"))
    tab = await ann.open_board(panel := await ann.slash("hunt", own_fleet=True))
    assert "Your fleet is kept" in (await tab.place())["text"]
    assert "Join the hunt" in (await ann.click(panel, "Start battle")).buttons


async def test_pass_and_play_shows_a_fleet_only_on_the_page_that_lifted_the_cover(world):
    ann = world.ann
    panel = await ann.slash("pass-and-play")
    other, tab = await ann.open_board(panel), await ann.open_board(panel)

    def shown(scene):
        return [len(waters["ships"]) for waters in scene["waters"]]

    assert shown(tab.scene) == [0, 0]
    assert shown(await tab.press("I'm Player 1")) == [5, 0]
    assert (await tab.place())["prompt"] == "Pass the device to Player 2"
    assert shown(await tab.press("I'm Player 2")) == [0, 5]
    await tab.place()
    await tab.press("I'm Player 1")
    assert shown(await tab.fire("A1")) == [0, 0]
    assert tab.scene["own"] == 0
    await tab.fire("A2")
    assert "Cruiser A" not in str(await tab.type("status"))
    assert len(tab.scene["gunners"]) == 1
    await tab.press("I'm Player 2")
    await other.now()
    assert all('"ships":[{' not in text for text in other.received)
    assert other.scene["gunners"]
    await tab.connect()
    assert shown(await tab.do("open", subject=tab.scene["subject"])) == [0, 0]


async def test_a_challenge_is_accepted_played_and_played_again_on_two_pages(world):
    ann, bob = await at_menu(world.ann), await at_menu(world.bob)
    board = await world.ann.slash("challenge", opponent=world.bob.actor, rules="grid")
    for tab in (ann, bob):
        await tab.do("open", subject=f"g{board.game_id}")
    assert (ann.labels, bob.labels) == (["Withdraw"], ["Accept", "Decline"])
    await bob.press("Accept")
    first, second = (bob, ann) if bob.scene["step"] == "fire" else (ann, bob)
    await first.now()
    await sink(world, first, 1 - first.scene["own"])
    assert (await second.now())["is_won"] is False
    assert "📈" in second.scene["result"][-2]
    await second.press("Rematch")
    assert "wants a rematch" in (await first.now())["prompt"]
    new = await first.press("Rematch")
    assert (await second.now())["next"] == new["subject"]
    await world.env.settle()
    finished, rematch = world.public()
    assert (finished.id, rematch.game_id) == (board.id, new["id"])


async def test_a_tournament_game_on_the_page_decides_the_bracket(world):
    post = await world.ann.slash("tournament", rules="grid")
    for player in (world.ann, world.bob, world.cat):
        await player.click(post, "Join")
    await world.ann.click(post, "Start")
    await world.pass_time(5)
    match = await world.match(
        board := next(one for one in world.public() if "My fleet" in one.buttons)
    )
    players = {one.id: one for one in (world.ann, world.bob, world.cat)}
    tab = await players[match.players[match.side_to_fire]].open_board(board)
    assert "Tournament: Semi-finals" in tab.scene["details"]
    await sink(world, tab, 1 - match.side_to_fire)
    assert "Rematch" not in tab.labels
    await world.pass_time(5)
    assert any("Tournament: Final" in one.text for one in world.public())


async def test_training_is_the_same_position_on_both_front_ends(world):
    tab = await at_menu(world.ann)
    lesson = await tab.do("open", subject="train")
    tried = {square for square, _ in lesson["waters"]["shots"]}
    square = min(set(range(100)) - tried)
    assert lesson["heat"] is None
    answered = await tab.do("train-square", seen=lesson["number"], square=square)
    assert answered["heat"]["chosen"] == square
    assert answered["reason"]
    assert (await tab.press("Next"))["number"] == lesson["number"] + 1
    await world.ann.slash("train")
    assert (await tab.do("open", subject="train"))["number"] == lesson["number"] + 1


async def test_a_deadline_reminds_and_forfeits_a_player_on_the_page(world):
    board, first, second = await world.duel()
    one, other = await first.open_board(board), await second.open_board(board)
    await one.fire(water(await world.match(board), 1 - one.scene["own"])[0])
    assert (await other.now())["clock"] == {"seconds": 120, "rate": -1}
    await world.pass_time(91)
    assert world.public()[-1].pings == [second.id]
    await world.pass_time(31)
    assert "ran out of time" in (await other.now())["result"][1]


async def test_names_and_words_come_as_plain_text_in_the_members_language(world):
    world.speak("de")
    hans = world.join("**<b>hans</b>**")
    link = (await hans.click(await hans.slash("new"), "Brett öffnen")).buttons["Brett öffnen"][
        "url"
    ]
    tab = await world.tab().follow(link)
    assert tab.scene["title"] == "**<b>hans</b>** gegen den Computer"
    assert (await tab.connect(chosen_language="ru"))["words"]["startBattle"] == "В бой"


async def test_hints_and_read_outs_on_the_page_have_no_markdown(world):
    tab = await world.ann.open_board(board := await world.ann.start())
    hint = await tab.do("hint", game=board.game_id)
    assert re.fullmatch(r"Likeliest to hold a ship: [A-J]\d+ \(\d+%\)\.", hint["text"])
    for square in (await world.match(board)).game.fleets[1][-1].squares:
        await tab.fire(square)
    told = " ".join((await tab.type("status"))["lines"])
    assert "sank the Destroyer" in told
    assert "*" not in told


async def test_each_sinking_comes_with_the_squares_that_it_crosses_off(world):
    tab = await world.ann.open_board(board := await world.ann.start())
    await tab.fire(water(await world.match(board), 1)[0])
    for square in (await world.match(board)).game.fleets[1][-1].squares:
        assert tab.scene["waters"][1]["crossed_off"] == []
        await tab.fire(square)
    wreck = (await world.match(board)).game.fleets[1][-1]
    assert tab.scene["waters"][1]["crossed_off"] == [
        [3, sorted(map(number, wreck.surroundings(10)))]
    ]


async def test_the_menus_buttons_start_what_they_name(world):
    tab = await at_menu(world.ann)
    menu = tab.scene
    assert (await tab.press("Play", of=await tab.press("Play the computer")))["step"] == "place"
    assert (await tab.press("Play today", of=menu))["title"].startswith("Sea Battle daily")
    await tab.press("Play someone", of=menu)
    assert (await tab.press("Pass and play"))["title"] == "Pass and play"
    assert (await tab.press("Train", of=menu))["title"] == "Training"
    status = await tab.do("train-typed", seen=tab.scene["number"], text="status")
    assert "The fleet" in status["lines"][0]
