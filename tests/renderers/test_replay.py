from io import BytesIO

import pytest
from PIL import Image

from renderers import replay_picture
from renderers.boards.battle import draw_battle
from seabattle.engine import GRID
from tests.support.pictures import LONG_SIDES, SIDES, duel, hunt, longest_game, random_game


@pytest.mark.parametrize(
    "games",
    [
        random_game(GRID, 3),
        [hunt(shots) for shots in ("", "J9", "J9 E6", "J9 E6 J10")],
        [duel()],
    ],
    ids=["battle", "hunt", "no shots"],
)
def test_each_frame_is_the_picture_of_that_turn(games):
    replay = Image.open(BytesIO(replay_picture(games[-1].final_view(), SIDES, 1).data))
    assert (replay.format, replay.n_frames, replay.info["loop"]) == ("GIF", len(games), 0)
    for frame, game in enumerate(games):
        replay.seek(frame)
        turn = draw_battle(game.final_view(), SIDES, 1).image().convert("RGB")
        assert replay.convert("RGB").tobytes() == turn.tobytes(), frame
    assert replay.info["duration"] >= 3000


def test_the_longest_game_stays_under_a_megabyte():
    game = longest_game()
    picture = replay_picture(game.final_view(), LONG_SIDES, 1)
    assert (len(game.moves), game.winner) == (199, 0)
    assert Image.open(BytesIO(picture.data)).n_frames == 200
    assert len(picture.data) < 1_000_000
    assert len(picture.alt) <= 1024
