"""Members who play on the touch board over a line that keeps dropping, and the audit of that."""

import json
from collections import defaultdict
from contextlib import suppress

import aiohttp

from tests.support.pages import number
from tests.support.process.tournaments import labels_of

_CHANCE_OF_A_DROP = 0.1
"""At each shot. The socket is cut with the shot on its way, and the shot is then sent again."""


class PagePlayers:
    def __init__(self, crowd):
        self.crowd, self.rng, self.store = crowd, crowd.rng, crowd.store
        self.tabs = {(crowd.discord.add_user("ann"), crowd.guild.add_channel()): None for _ in "ab"}
        self.shown, self.sent = defaultdict(list), defaultdict(set)
        """For each game: the member's shots as a page last showed them, and all that were sent."""
        self.drops = 0

    def works(self):
        return [self._keep_playing(*one) for one in self.tabs]

    async def happened(self):
        shots = sum(map(len, self.shown.values()))
        return {"shots at the computer on pages": shots, "sockets cut": self.drops}

    async def audit(self):
        """Every shot that a page showed is stored, in that order, and no other than was sent."""
        for game, sent in self.sent.items():
            match = await self.store.match(game)
            stored = [number(one.square, match.rules.size) for one in match.game.target_of(0).shots]
            assert stored[: len(self.shown[game])] == self.shown[game], f"game {game} lost a shot"
            assert set(stored) <= sent
            assert len(stored) == len(set(stored))

    async def _keep_playing(self, user, channel):
        while True:
            with suppress(OSError, aiohttp.ClientError, ConnectionLost, TimeoutError):
                if tab := self.tabs[user, channel]:
                    await self._play(tab)
                else:
                    await self._sign_in(user, channel)
            await self.crowd.think()

    async def _sign_in(self, user, channel):
        attempt = self.crowd.attempt
        panel = await attempt(user.slash(channel, "seabattle new", private=True))
        if panel and "Open board" in labels_of(panel):
            answer = await attempt(user.click(panel, "Open board"))
            if answer and "Open board" in labels_of(answer):
                code = answer.button("Open board").url.partition("#")[2].partition("/")[0]
                tab = self.crowd.new_tab()
                if subject := (await tab.sign_in(code)).get("subject"):
                    self.tabs[user, channel], tab.subject, tab.unanswered = tab, subject, None

    async def _play(self, tab):
        answered(await tab.connect())
        await self._do(tab, {"do": "open", "subject": tab.subject})
        while True:
            scene, command = tab.scene, tab.unanswered
            if command is None and scene["step"] == "fire":
                square = number(self.rng.choice(tab.untried), scene["rules"]["size"])
                self.sent[scene["id"]].add(square)
                command = {"do": "fire", "game": scene["id"], "seen": tab.seen, "squares": [square]}
                tab.unanswered = command
                if self.rng.random() < _CHANCE_OF_A_DROP:
                    self.drops += 1
                    await tab.socket.send_json(command)
                    tab.socket._response.close()
                    return
            elif command is None and scene["step"] == "place":
                command = {"do": "confirm", "game": scene["id"], "side": 0, "draft": scene["draft"]}
            await self._do(tab, command or {"do": "rematch", "game": scene["id"]})
            tab.unanswered = None
            await self.crowd.think()

    async def _do(self, tab, command):
        answer = answered(await tab.send(json.dumps(command)))
        tab.received.clear()
        if answer["type"] == "game":
            shots = [square for square, _ in answer["waters"][1]["shots"]]
            earlier = self.shown[answer["id"]]
            assert shots[: len(earlier)] == earlier, f"game {answer['id']} lost a shot"
            self.shown[answer["id"]], tab.subject = shots, answer["subject"]
        elif command["do"] == "open":
            raise ConnectionLost
        elif answer["type"] == "note":  # The rematch was started, and its answer was lost.
            await self._do(tab, answer["buttons"][0]["command"])


class ConnectionLost(Exception):
    pass


def answered(message):
    if not isinstance(message, dict):
        raise ConnectionLost
    return message
