import pytest

from tests.support.bot.games import miss, others
from tests.support.bot.private_duels import PAUSE
from tests.support.bot.world import DAY, HOUR, MINUTE, Player


@pytest.mark.postgres_too
async def test_a_whole_rated_duel_before_a_spectator(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    board = await ann.slash("challenge", opponent=bob.actor)
    assert board.pings == [bob.id]
    assert "ships may not touch" in board.text
    assert "for someone else" in (await cat.click(board, "Accept")).text
    panel = await bob.click(board, "Accept")
    await bob.click(panel, "Start battle")
    assert panel.ephemeral
    assert "ann: placing" in board.text
    assert "bob: ready" in board.text
    await ann.click(await ann.click(board, "My fleet"), "Start battle")
    match = await world.match(board)
    first, second = ((ann, bob), (bob, ann))[match.game.turn]
    assert f"**{first.actor.name} to fire**" in board.text
    assert f"<t:{int(match.timer.deadline.timestamp())}:R>" in board.text
    for answer in (await second.click(board, "A"), await second.slash("fire", square="A1")):
        assert answer.ephemeral
        assert "not your turn" in answer.text
    assert "someone else's" in (await cat.click(board, "My fleet")).text
    await world.finish(board, ann, bob)
    assert "ann wins" in board.text
    assert "ann 1662? (+162) · bob 1338? (-162)" in board.text
    assert others(world, board) == []
    stats = await bob.page("stats", "Duels", player=ann.actor)
    assert "Rating **1662?**\nPlayed 1 · won 1" in stats.text
    assert len(stats.files) == 1
    assert "you have won **0**, and they have won **1**" in stats.text


@pytest.mark.postgres_too
async def test_of_two_who_accept_at_once_one_gets_the_game(world):
    board = await world.ann.slash("challenge", rules="grid")
    accept = board.buttons["Accept"]["custom_id"]
    taps = world.burst((world.bob, board, accept), (world.cat, board, accept))
    await world.env.settle()
    answers = dict(zip((world.bob.id, world.cat.id), taps, strict=True))
    challenger, first = (await world.match(board)).players
    del answers[first]  # On PostgreSQL, either can get there first.
    (late,) = answers.values()
    assert challenger == world.ann.id
    assert late.ephemeral
    assert "accepted already" in late.response.content


async def test_challenges_are_declined_withdrawn_or_expire_and_block_nobody(world):
    ann, bob = world.ann, world.bob
    board = await ann.slash("challenge", opponent=bob.actor)
    assert "Only the" in (await world.cat.click(board, "Decline")).text
    assert "Only the" in (await bob.click(board, "Withdraw")).text
    assert "declined" in (await bob.click(board, "Decline")).text
    board = await ann.slash("challenge", opponent=bob.actor)
    assert "withdrawn" in (await ann.click(board, "Withdraw")).text
    menu = await ann.actor.context_menu(world.channel, "Challenge to Sea Battle", bob.actor)
    board = ann.answer(menu)
    assert "A" in (await bob.start()).buttons
    await world.pass_time(11 * MINUTE)
    assert "expired" in board.text
    assert list(board.buttons) == ["Try again", "Play the computer", "Find an opponent"]


async def test_impossible_challenges_are_explained(world):
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    in_dm = Player(world, world.ann.actor.user, None)
    assert "yourself" in (await world.ann.slash("challenge", opponent=world.ann.actor)).text
    assert "Bots can't" in (await world.ann.slash("challenge", opponent=robot)).text
    assert "in a server" in (await in_dm.slash("challenge")).text
    assert world.public() == []


async def test_challenges_cannot_be_used_to_spam_pings(world):
    ann, bob = world.ann, world.bob
    for _ in range(10):
        await ann.click(await ann.slash("challenge", opponent=bob.actor), "Withdraw")
    assert "went unplayed" in (await ann.slash("challenge", opponent=bob.actor)).text
    await world.pass_time(HOUR + 1)
    await ann.slash("challenge", opponent=bob.actor)
    assert "already" in (await ann.slash("challenge", opponent=bob.actor)).text
    await ann.slash("challenge", opponent=world.cat.actor)
    await ann.slash("challenge")
    assert "the limit" in (await ann.slash("challenge")).text


async def test_a_rematch_needs_both_and_swaps_who_fires_first(world):
    board, first, second = await world.duel(rules="grid")
    await world.finish(board, first, second)
    await first.click(board, "Rematch")
    assert "wants a rematch" in board.text
    assert "when your opponent" in (await first.click(board, "Rematch")).text
    again = await second.click(board, "Rematch")
    assert f"**{second.actor.name} to fire**" in again.text
    assert list(board.buttons) == ["Review", "Say"]


@pytest.mark.postgres_too
async def test_a_live_duel_reminds_once_then_forfeits_once(world):
    board, first, second = await world.duel(rules="grid")
    await miss(world, board, first)
    await world.pass_time(85)
    assert others(world, board) == []
    await world.pass_time(10)
    await world.pass_time(10)
    (reminder,) = others(world, board)
    assert reminder.pings == [second.id]
    await miss(world, board, second)
    assert others(world, board) == []
    for seconds in (95, 30, 30, 300):
        await world.pass_time(seconds)
    (announcement,) = others(world, board)
    assert announcement.pings == []
    for message in (board, announcement):
        assert f"{first.actor.name} ran out of time" in message.text
    assert "No rating change" in board.text


@pytest.mark.postgres_too
async def test_a_daily_duel_pings_the_player_to_move_replacing_the_last_ping(world):
    board, first, second = await world.duel(pace="daily")
    await world.pass_time(5 * HOUR)
    await miss(world, board, first)
    await world.pass_time(PAUSE)
    assert [message.pings for message in others(world, board)] == [[second.id]]
    await first.click(await first.slash("settings"), "Pings: turn off")
    await miss(world, board, second)
    await world.pass_time(PAUSE)
    assert others(world, board) == []
    await world.pass_time(20 * HOUR)
    assert [message.pings for message in others(world, board)] == [[]]
    await world.pass_time(4 * HOUR + 1)
    assert f"{second.actor.name} wins" in board.text


async def test_a_player_who_never_finishes_setup_voids_the_game(world):
    board = await world.ann.slash("challenge", opponent=world.bob.actor)
    await world.bob.click(await world.bob.click(board, "Accept"), "Start battle")
    await world.pass_time(4.6 * MINUTE)
    assert [message.pings for message in others(world, board)] == [[world.ann.id]]
    assert "and then the game is called off" in others(world, board)[0].text
    await world.pass_time(MINUTE)
    assert "void" in board.text
    assert (await world.dump())["duelists"] == []


@pytest.mark.parametrize(("pace", "down"), [("live", HOUR), ("daily", 3 * DAY)])
async def test_time_that_the_bot_was_down_is_given_back(world, pace, down):
    board, first, _ = await world.duel(rules="grid", pace=pace)
    await miss(world, board, first)
    await world.pass_time(20)
    deadline = (await world.match(board)).timer.deadline
    await world.restart(down)
    await world.restart(down)
    match = await world.match(board)
    assert (match.timer.deadline - deadline).total_seconds() == 2 * down
    assert f"<t:{int(match.timer.deadline.timestamp())}:R>" in board.text
    await world.pass_time((match.timer.deadline - world.env.now()).total_seconds() - 25)
    assert not (await world.match(board)).is_over
    await world.pass_time(4 * HOUR)
    assert "ran out of time" in board.text


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_a_winning_shot_a_resignation_and_a_timeout_give_one_result(world, order):
    board, first, second = await world.duel(rules="grid")
    (last,) = await world.finish(board, first, second, shots_left=1)
    await first.click(board, str(last)[0])
    question = await first.click(await first.slash("resign"), "Keep playing")
    match = await world.match(board)
    clicks = [
        (first, board, board.buttons[str(last)]["custom_id"]),
        (first, question, f"sb:resign-yes:{match.id}:{match.shots_fired}:"),
    ]
    await world.pass_time(100)
    world.env.backend.advance_clock(30)
    world.burst(*(clicks[index] for index in order))
    await world.env.settle()
    duelists = (await world.dump())["duelists"]
    assert [row["played"] for row in duelists] == [1, 1]
    winner = (await world.match(match.id)).winner
    assert [row["user_id"] for row in duelists if row["won"]] == [match.players[winner]]
    assert f"{match.seats[winner].name} wins" in board.text


async def test_unrated_duels_and_farmed_wins_move_no_rating(world):
    async def ann_wins(**options):
        board, _, _ = await world.duel(rules="grid", **options)
        await world.finish(board, world.ann, world.bob)
        return board.text

    assert "📈" not in await ann_wins(rated=False)
    assert ["📈 ann" in await ann_wins() for _ in range(4)] == [True, True, True, False]
    await world.pass_time(DAY)
    assert "📈 ann" in await ann_wins()
    assert "Played 6 · won 6" in (await world.ann.summary()).text


async def test_a_rematch_offer_lapses(world):
    board, first, second = await world.duel(rules="grid")
    await world.finish(board, first, second)
    await first.click(board, "Rematch")
    await world.pass_time(11 * MINUTE)
    await second.click(board, "Rematch")
    assert f"{second.actor.name} wants a rematch" in board.text
    assert others(world, board) == []


async def test_a_reminder_leaves_the_buttons_alone(world):
    board, first, _ = await world.duel(rules="grid")
    await world.pass_time(80)
    await first.click(board, "B")
    await world.pass_time(15)
    assert len(others(world, board)) == 1
    assert "B1" in board.buttons


async def test_a_ping_goes_once_its_player_has_fired_even_if_the_turn_is_kept(world):
    board, first, second = await world.duel(rules="grid", pace="daily")
    await world.pass_time(PAUSE)
    assert len(others(world, board)) == 1
    await world.finish(board, first, second, shots_left=8)
    assert others(world, board) == []


async def test_resigning_asks_again_if_it_has_come_to_count(world):
    board, first, second = await world.duel(rules="grid")
    question = await second.click(board, "Resign")
    assert "won't count" in question.text
    await miss(world, board, first)
    assert "counts as a loss" in (await second.click(question, "Yes, resign")).text
    assert not (await world.match(board)).is_over


async def test_a_challenge_is_brought_down_without_a_second_ping(world):
    await world.ann.slash("challenge", opponent=world.bob.actor)
    again = await world.ann.slash("board")
    assert [(message.id, message.pings) for message in world.public()] == [(again.id, [])]
    accept = again.buttons["Accept"]["custom_id"]
    await world.bob.click(again, "Accept")
    assert "Place your fleet" in (await world.press(world.bob, again, accept)).text


@pytest.mark.parametrize(("shots", "is_rated"), [(7, False), (8, True)])
async def test_a_duel_is_rated_from_its_eighth_shot(world, shots, is_rated):
    board, *players = await world.duel(rules="grid")
    for number in range(shots):
        await miss(world, board, players[number % 2])
    await world.ann.resign(board)
    assert ("📈 ann" in board.text, "No rating change" in board.text) == (
        is_rated,
        not is_rated,
    )


async def test_either_player_may_be_drawn_to_fire_first(world):
    firsts = set()
    for _ in range(8):
        board, first, _ = await world.duel(rules="grid")
        await first.resign(board)
        firsts.add(first)
    assert firsts == {world.ann, world.bob}


@pytest.mark.postgres_too
async def test_a_duel_that_is_moved_gets_a_fresh_turn_and_a_ping(world):
    doomed = world.guild.create_text_channel("doomed")
    board, first, second = await world.duel(
        world.ann.at(doomed), world.bob.at(doomed), rules="grid"
    )
    await miss(world, board, first)
    await world.bot.get_channel(doomed.id).delete()
    await world.pass_time(100)
    moved = await first.at(world.channel).slash("board")
    (ping,) = others(world, moved)
    assert second.id in ping.pings
    assert "moved here" in ping.text
    await world.pass_time(85)
    await world.pass_time(30)
    assert not (await world.match(moved)).is_over


async def test_a_daily_salvo_duel_pings_at_each_turn(world):
    board, first, second = await world.duel(rules="grid", pace="daily", salvo=True)
    assert [message.pings for message in others(world, board)] == [[first.id]]
    await first.slash("fire", square="A1 B2 C3")
    assert world.public()[-1].pings == [second.id]
