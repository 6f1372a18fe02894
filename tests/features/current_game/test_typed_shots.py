"""Whatever a member does on either front end, a typed shot or hint goes only where it was meant.

Each test tells a random story, and keeps its own account of it from the database's rows.
"""

from collections import Counter
from random import Random

import pytest

from seabattle.engine import GRID
from tests.support.bot.world import HOUR

TRAINING = "training"
SQUARES = [str(square) for square in GRID.squares]


class Story:
    def __init__(self, world, rng):
        self.world, self.rng, self.ann = world, rng, world.ann
        self.rivals = {one.id: one for one in (world.bob, world.cat)}
        self.latest = None
        """The game of Ann's latest action."""
        self.must_ask = self.may_ask = False
        """Whether another game has had a turn, ping or end since; and whether anything may have."""
        self.outcomes, self.games, self.crewed, self.told = Counter(), {}, set(), []

    async def begin(self):
        await self.world.serve_page()
        board = await self.ann.start(rules="grid", level="easy")
        self.tab = await self.ann.open_board(board)
        await self.acted_in(board.game_id)

    async def look(self):
        """Read the games, and note any turn, ping or end in one of Ann's but the latest."""
        before, stored = self.games, await self.world.dump("games", "trainees", "raid_shots")
        self.games = {row["id"]: row for row in stored["games"]}
        self.trainee = stored["trainees"]
        self.crewed = {
            row["event_id"] for row in stored["raid_shots"] if row["user_id"] == self.ann.id
        }
        for game in self.own():
            if game["id"] != self.latest and news(game) != news(before.get(game["id"])):
                self.must_ask = True

    def own(self):
        return [
            game
            for game in self.games.values()
            if self.ann.id in (game["player_0"], game["player_1"])
            or game["event_id"] in self.crewed
        ]

    def pick(self, *modes):
        found = [
            one
            for one in self.games.values()
            if not one["ended_at"] and (one["mode"] in modes or not modes)
        ]
        return self.rng.choice(found) if found else None

    async def acted_in(self, game_id):
        await self.look()
        self.latest, self.must_ask, self.may_ask = game_id, False, False

    async def untried(self, game, side):
        tried = (await self.world.match(game["id"])).game.target_of(side).tried
        return self.rng.choice(sorted(set(SQUARES) - set(map(str, tried))))

    async def is_to_fire(self, game, user_id):
        match = await self.world.match(game["id"])
        return game["mode"] != "duel" or match.players[match.game.turn] == user_id

    # In Discord

    async def accept_a_duel(self):
        rival = self.rng.choice(list(self.rivals.values()))
        options = {"rules": "grid", "pace": "daily", "extra_shot": False}
        offer = await rival.slash("challenge", opponent=self.ann.actor, **options)
        if "Accept" in offer.buttons:
            await self.ann.click(offer, "Accept")
            await self.acted_in(offer.game_id)

    async def open_the_daily(self):
        await self.acted_in((await self.ann.slash("daily")).game_id)

    async def play_the_computer(self):
        if not self.pick("computer"):
            await self.acted_in((await self.ann.start(rules="grid", level="easy")).game_id)

    async def join_the_raid(self):
        self.raid = await self.ann.slash("raid", rules="grid")
        await self.look()
        await self.acted_in(self.pick("raid")["id"])

    async def train(self):
        await self.ann.slash("train")
        await self.acted_in(TRAINING)

    async def tap_play(self):
        if game := self.pick("duel", "computer"):
            games = await self.ann.slash("games")
            await self.world.press(self.ann, games, f"sb:play:{game['id']}:0:")
            await self.acted_in(game["id"])

    # On the page

    async def open_on_the_page(self):
        game = self.pick("duel", "daily", "computer", "raid")
        if game and game["mode"] == "raid":
            post = next(
                one for one in reversed(self.world.public()) if "Take a shot" in one.buttons
            )
            await self.ann.link(post)
        if game:
            await self.tab.do("open", subject=f"g{game['id']}")
            self.must_ask |= game["id"] != self.latest
        return game

    async def fire_on_the_page(self):
        if game := await self.open_on_the_page():
            await self.tab.fire(self.rng.choice(self.tab.untried))
            await self.acted_in(game["id"])

    async def resign_on_the_page(self):
        game = await self.open_on_the_page()
        if game and game["mode"] in ("duel", "computer"):
            await self.tab.do("resign", game=game["id"], seen=self.tab.seen)
            await self.acted_in(game["id"])

    async def train_on_the_page(self):
        scene = await self.tab.do("open", subject="train")
        await self.tab.do("train-square", seen=scene["number"], square=self.rng.randrange(49))
        await self.acted_in(TRAINING)

    # Others, and the clock

    def rival_in(self, game):
        return self.rivals.get(game["player_0"]) or self.rivals[game["player_1"]]

    async def be_answered(self):
        if (game := self.pick("duel")) and not await self.is_to_fire(game, self.ann.id):
            async with self.world.elsewhere(self.rival_in(game), game["id"]) as session:
                await session.fire(session.view.board.target_of(session.side).untried[0], None)

    async def be_resigned_to(self):
        if game := self.pick("duel"):
            async with self.world.elsewhere(self.rival_in(game), game["id"]) as session:
                await session.resign(None)

    async def wait(self):
        await self.world.pass_time(self.rng.choice([11, 9 * HOUR, 21 * HOUR]))
        self.may_ask = True  # A ping may have gone out late, or the latest game been tidied away.
        await self.tab.socket.close()
        await self.tab.connect()

    # The check

    async def type_something(self):
        square = self.rng.choice(SQUARES)
        is_hint, before = self.rng.random() < 0.2, self.spent()
        game = self.games.get(self.latest)
        is_open = bool(game and not game["ended_at"])
        is_open &= not (game and game["day"] and game["deadline"] <= self.world.env.now())
        answer = await (
            self.ann.slash("hint") if is_hint else self.ann.slash("fire", square=square)
        )
        must_ask, may_ask = self.must_ask, self.may_ask
        await self.look()
        spent_in = {key for key, now in self.spent().items() if now != before.get(key, now)}
        has_asked = answer.text.startswith(("Which game?", "That game is over"))
        assert spent_in <= (set() if must_ask else {self.latest})
        if must_ask and (is_open or self.latest == TRAINING):
            assert has_asked
        elif is_open and not may_ask:
            assert not has_asked, " ".join(self.told[-8:])
        if has_asked and not is_hint:
            assert f"You typed: {square}" in answer.text
        self.outcomes["asked" if has_asked else "spent" if spent_in else "refused"] += 1
        if is_open and not has_asked:
            await self.acted_in(self.latest)

    def spent(self):
        games = {key: (one["shots"], one["ahead"], one["hints"]) for key, one in self.games.items()}
        return games | {TRAINING: self.trainee}


def news(game):
    """What changes at a duel's turn or reminder, and at any game's end."""
    if game and game["mode"] == "duel":
        return game["phase"] != "offered" and (game["shots"], game["reminded"], game["ended_at"])
    return bool(game and game["ended_at"])


WEIGHTS = {
    Story.be_answered: 7,
    Story.accept_a_duel: 3,
    Story.tap_play: 2,
    Story.be_resigned_to: 2,
    Story.fire_on_the_page: 3,
    Story.open_on_the_page: 3,
    **dict.fromkeys([Story.open_the_daily, Story.join_the_raid, Story.train], 1.5),
    **dict.fromkeys([Story.train_on_the_page, Story.wait], 1),
    **dict.fromkeys([Story.resign_on_the_page, Story.play_the_computer], 1),
}


@pytest.mark.parametrize("seed", range(4))
async def test_a_typed_shot_is_spent_in_the_latest_game_undisturbed_or_nowhere(world, seed):
    story = Story(world, rng := Random(seed))
    await story.begin()
    for _ in range(2):
        await story.accept_a_duel()
    for step in rng.choices(list(WEIGHTS), WEIGHTS.values(), k=40):
        story.told.append(step.__name__)
        await step(story)
        await story.look()
        while rng.random() < 0.45:
            await story.type_something()
    assert min(story.outcomes["asked"], story.outcomes["spent"]) >= 2
