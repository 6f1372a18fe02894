"""The steps that the touch board offers a member: every command that its scenes can send."""

from contextlib import suppress
from functools import partial
from string import digits

from benchmarks.walk.crawling import Step
from benchmarks.walk.discord_steps import RANKS
from tests.support.pages import Tab, buttons, parts

_PAGE_RANKS = RANKS | {"resign": 1}


class OnPage:
    def __init__(self, crawler, user, channel):
        self.crawler, self.user, self.channel, self.tab = crawler, user, channel, None

    async def close(self):
        if self.tab:
            await self.tab.http.close()

    async def _connect(self):
        """Open the page, unless it is open. Signing out closes it, and so does going too fast."""
        with suppress(ConnectionError):
            if self.tab and isinstance(await self.tab.do("ping"), dict):
                return
        await self.close()
        home = await self.user.slash(self.channel, "seabattle play")
        link = home.message.buttons[-1].url
        self.tab = await Tab(link.partition("#")[0]).follow(link)

    def step(self, do, about="", **fields):
        screen = fields.get("subject", "") if do == "open" else fields.get("tab", "")
        name = f"page {do} {about or screen.rstrip(f'{digits}.')}".strip()

        async def take():
            await self._connect()
            answer = await self.crawler.timed(name, partial(self.tab.do, do, **fields))
            self.tab.received.clear()
            if isinstance(answer, dict):
                return [self.step(**one) for one in (*_on_grid(answer), *_offered(answer))]
            return []

        return Step(name, take, _PAGE_RANKS.get(do, 0))


def _offered(scene):
    """The commands of a scene's buttons, its calendar and its fields, with the blanks filled in."""
    values = {one["name"]: one["value"] for one in parts(scene) if "value" in one}
    days = (day for one in parts(scene, "calendar") for day in one["days"])
    for button in (*buttons(scene), *days):
        yield {
            key: values.get(key) if one is None else one for key, one in button["command"].items()
        }
    for field in (one for one in parts(scene) if one.get("sends")):
        options = [one["value"] for one in field.get("options", ()) if one["value"] != ""]
        for value in options or ["player" if field["kind"] == "text-box" else field["value"]]:
            command = field["sends"]["command"]
            yield {key: value if one is None else one for key, one in command.items()}


def _on_grid(scene):
    """The commands that the page's own script would send for taps on a grid."""
    if scene["type"] == "game" and scene["step"] == "place":
        own, draft = scene["own"], scene["draft"]
        fleet = {"game": scene["id"], "side": own}
        yield {"do": "arrange", **fleet, "draft": draft, "ships": scene["waters"][own]["ships"]}
        yield {"do": "shuffle", **fleet, "draft": draft + 1}
        yield {"do": "confirm", **fleet, "draft": draft + 2}
    elif scene["type"] == "game" and scene["step"] == "fire":
        shot, seen = {"game": scene["id"]}, len(scene["gunners"])
        yield {"do": "pick" if scene["due"] > 1 else "fire", **shot, "seen": seen, "squares": [44]}
        yield {"do": "type", **shot, "seen": seen, "text": "status"}
    elif scene["type"] == "review":
        yield scene["summary"]
    elif scene["type"] == "training":
        yield {"do": "train-typed", "seen": scene["number"], "text": "Z9"}
        for square in (0, 99):
            yield {"do": "train-square", "seen": scene["number"], "square": square}
