"""Over random mixes of games, endings and calls, a typed shot goes only where it was meant."""

from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import pytest

from seabattle.engine import Level, Refusal, RuleSet, rules_for
from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.duel import challenges
from seabattle.features.events.hunt import hunts
from seabattle.hosting.installation import Installation
from seabattle.model import Member, NewGame, Pace, Place, Terms
from seabattle.play import current, current_games, holding, lobby
from seabattle.play.session import enter, peek
from seabattle.privacy import retention

ANN, HERE = Member(1, "ann"), Place(5, 6)
RULES = rules_for(RuleSet.GRID, extra_shot=False)


class EventPlayers:
    """It keeps its own account of what Ann has in mind, and of what has called on her since."""

    def __init__(self, context, rng):
        self.context, self.rng = context, rng
        self.rivals, self.open = {}, set()
        self.in_mind, self.was_called, self.outcomes = None, False, set()

    async def look_at(self, game_id):
        async with enter(self.context, game_id, ANN, HERE):
            self.in_mind, self.was_called = game_id, False
            self.open.add(game_id)

    async def start_alone(self):
        if self.rng.random() < 0.5:
            hunt_id = await hunts.start(
                self.context, Member(self.rng.randrange(9, 10**6), "x"), HERE, RuleSet.GRID, 10
            )
            await self.look_at(await hunts.join(self.context, hunt_id, ANN))
        else:
            with suppress(Refusal):
                wanted = NewGame(COMPUTER_MODE, RULES, Level.EASY)
                await self.look_at(await lobby.start(self.context, ANN, HERE, wanted))

    async def accept_a_duel(self):
        rival = Member(100 + len(self.rivals), "rival")
        game_id = await challenges.send(
            self.context, rival, ANN, HERE, Terms(RULES, Pace.DAILY, True)
        )
        async with enter(self.context, game_id, ANN, HERE) as session:
            await challenges.accept(self.context, session)
        self.rivals[game_id] = rival
        await self.look_at(game_id)

    async def switch(self):
        if self.open:
            await self.look_at(self.rng.choice(sorted(self.open)))

    async def be_answered(self):
        for game_id in sorted(self.open & self.rivals.keys()):
            if self.rng.random() < 0.5 and await self.fire(game_id, self.rivals[game_id]):
                self.was_called |= game_id != self.in_mind

    async def end_one(self):
        if self.open:
            ids = sorted(self.open)
            game_id = (
                self.in_mind
                if self.in_mind in ids and self.rng.random() < 0.6
                else self.rng.choice(ids)
            )
            async with holding.void(self.context, game_id):
                self.open.remove(game_id)

    async def restart(self):
        current_games.LAST_STORED.of(self.context).clear()
        await retention.tidy(self.context, None)

    async def type_a_shot(self):
        try:
            meant = await current.meant(self.context, ANN.id, HERE, to_fire=True)
        except Refusal:
            meant = None
        others = (self.open & self.rivals.keys()) - {self.in_mind}
        is_awaited = any([await self.is_to_fire(one) for one in others])
        if self.in_mind not in self.open:
            expected, case = None, "ended"
        elif is_awaited and (self.was_called or not await self.is_to_fire(self.in_mind)):
            expected, case = None, "asked"
        else:
            expected, case = self.in_mind, "fired"
        assert meant == expected, case
        self.outcomes.add(case)
        if meant:
            await self.look_at(meant)
            await self.fire(meant, ANN)

    async def is_to_fire(self, game_id):
        return current.is_to_fire((await peek(self.context, game_id, ANN)).view)

    async def fire(self, game_id, member):
        async with enter(self.context, game_id, member) as session:
            if not current.is_to_fire(session.view):
                return False
            await session.fire(session.view.board.target_of(session.side).untried[0], None)
            if session.view.is_over:
                self.open.remove(game_id)
            return not session.view.is_over


@pytest.mark.parametrize("seed", range(4))
async def test_a_typed_shot_lands_in_the_game_in_mind_or_nowhere(tmp_path, seed):
    rng = Random(seed)
    async with Installation(tmp_path).open(
        lambda: datetime(2026, 5, 1, tzinfo=UTC), rng
    ) as context:
        e = EventPlayers(context, rng)
        steps = [
            e.type_a_shot,
            e.be_answered,
            e.end_one,
            e.switch,
            e.accept_a_duel,
            e.start_alone,
            e.restart,
        ]
        for step in rng.choices(steps, [10, 5, 3, 2, 2, 1, 1], k=150):
            await step()
    assert e.outcomes == {"ended", "asked", "fired"}
