"""The members of a crowd who play one tournament after another, and the audit of those."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.screens.controls import Control
from seabattle.features.duel import DUEL
from seabattle.features.events.arena import ARENA
from seabattle.features.events.tournament import TOURNAMENT
from seabattle.features.events.tournament.brackets import Bracket, Spot
from seabattle.features.private_duel import FOUND, INVITED
from tests.support.process.playing import LONGEST_WAIT, control_of

NAMES = ("ann", "bob", "cat", "dan", "eve")
"""Five make byes, and games in two rounds at once."""
_CHANCE_OF_RESIGNING = 0.15
"""At each turn. Short games put more of the kills between one game and the next."""
_TO_FIRE = re.compile(r"\*\*(\w+) to fire\*\*.*⏳")


def as_counted(match):
    """In the stats every game between two is a duel, and a walkover is nothing."""
    if match.mode in (FOUND, INVITED):
        return replace(match, mode=DUEL)
    if match.mode not in (TOURNAMENT, ARENA):
        return match
    return replace(match, mode=DUEL) if match.shots_fired else None


def labels_of(message):
    return [button.label for button in message.buttons if not button.disabled]


def is_duel_under_way(message):
    return not message.ephemeral and _TO_FIRE.search(message.content) and message.rows


class TournamentPlayers:
    def __init__(self, crowd):
        self.crowd, self.rng, self.store, self.seen = crowd, crowd.rng, crowd.store, crowd.seen
        self.channel = crowd.guild.add_channel()
        self.users = {name: crowd.discord.add_user(name) for name in NAMES}

    def works(self):
        return [self.play()]

    async def happened(self):
        games = await self.store.rows("games", f"mode = '{TOURNAMENT}'")
        stages = [row.stage for row in await self.store.events(TOURNAMENT)]
        return {
            "tournament shots": sum(len(one.shots.split()) for one in games),
            "tournaments finished": stages.count("finished"),
        }

    async def play(self, *, winding_up=False):
        """Until cancelled. When winding up, everyone resigns, and no new one is opened."""
        waiting = {}
        async with asyncio.TaskGroup() as taps:
            while True:
                for key, tap in self._taps(winding_up).items():
                    if key not in waiting or waiting[key].done():
                        waiting[key] = taps.create_task(self.crowd.attempt(tap()))
                await self.crowd.think(on_the_clock=True)

    async def audit(self):
        """With the bot running: every tournament can still be finished, and then adds up."""
        await self.store.run(
            "UPDATE events SET wake_at = 0 WHERE kind = 'tournament' AND wake_at > 0"
        )
        await self.store.hurry("posts", "refresh_at")
        playing = asyncio.create_task(self.play(winding_up=True))
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                while any(row.wake_at is not None for row in await self.store.events("tournament")):
                    await asyncio.sleep(0.1)
        finally:
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
        games, pairings = [await self.store.rows(one) for one in ("games", "tournament_pairings")]
        entrants = await self.store.rows("event_members")
        posts = await self.store.posts("tournament")
        for row in await self.store.events("tournament", "tournaments"):
            own = (
                [one for one in rows if one.event_id == row.id]
                for rows in (games, pairings, entrants)
            )
            check_tournament(row, *own, self.channel, posts[row.id])

    def _taps(self, winding_up):
        """The next tap on each message. No game's players wait for another's."""
        organiser, messages = self.users["ann"], self.channel.messages
        posts = [one for one in messages if "Call off" in labels_of(one)]
        taps = {one.id: partial(self._sign_up, one) for one in posts if "Join" in labels_of(one)}
        if not posts and not winding_up:
            taps[None] = partial(
                organiser.slash, self.channel, "seabattle tournament", rules="grid"
            )
        boards = filter(is_duel_under_way, messages)
        return taps | {one.id: partial(self._move, one, winding_up) for one in boards}

    def _sign_up(self, post):
        joined = post.content.split("Organised")[0].split()
        missing = [name for name in NAMES if name not in joined]
        if missing:
            return self.users[missing[0]].click(post, "Join")
        return self.users["ann"].click(post, "Start")

    def _move(self, board, winding_up):
        control, labels = control_of(board), labels_of(board)
        self.seen[control.subject].add(control.version)
        user = self.users[_TO_FIRE.search(board.content)[1]]
        yes = Control("resign-yes", control.subject, control.version)
        for question in self.channel.seen_by(user):
            if question.buttons and control_of(question) == yes:
                return user.click(question, "Yes, resign")
        if "Resign" in labels and (winding_up or self.rng.random() < _CHANCE_OF_RESIGNING):
            return user.click(board, "Resign")
        keys = [label for label in labels if re.fullmatch(r"[A-G]\d?", label)]
        return user.click(board, self.rng.choice(keys))


def check_tournament(row, games, pairings, entrants, channel, post_id):
    """Each pairing had one game, between the right two, and each message was posted once."""
    bracket = Bracket(row.size, {Spot(one.round_of, one.slot): one.winner for one in pairings})
    user_of = {one.seed: one.user_id for one in entrants}
    by_id = {one.id: one for one in games}
    game_at = {Spot(one.round_of, one.slot): by_id[one.game_id] for one in pairings}
    assert row.stage == "finished", row
    assert len(games) == len(game_at) == row.size - 1, row
    for pairing in bracket.pairings:
        if len(pairing.players) == 2:
            game, users = game_at[pairing.spot], [user_of[seed] for seed in pairing.players]
            assert [game.player_0, game.player_1] == users, game.id
            assert users[game.winner] == user_of[pairing.winner], game.id

    posted = Counter(button.custom_id for one in channel.messages for button in one.buttons)
    for detail in ("words", "news"):
        assert posted[str(Control("bracket", row.id, detail=detail))] == 1, (row.id, detail)
    # A finished board has one Bracket button, and nothing else has one without a detail.
    assert posted[str(Control("bracket", row.id))] == len(games), row.id
    assert "is the champion" in channel.stored[post_id].files[0].alt
