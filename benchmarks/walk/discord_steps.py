"""The steps that Discord offers a member: commands, and the buttons and menus of their answers."""

from contextlib import suppress
from functools import partial

from benchmarks.walk.crawling import Step
from bot.screens.controls import Control
from tests.support.loopback.limits import BUTTON, SELECT

ENDS_EVENTS = 3
RANKS = {
    **dict.fromkeys(("decline", "withdraw", "withdraw-offer", "resign-yes", "restart"), 1),
    **dict.fromkeys(("arena-pause", "tournament-leave", "tournament-remove"), 1),
    "tournament-start": 2,
    **dict.fromkeys(("call-off-yes", "call-off", "arena-call-off", "end-game"), ENDS_EVENTS),
    **dict.fromkeys(("block", "strike", "exclude"), 4),
    **dict.fromkeys(("setting", "language"), 5),
    "sign-out": 6,
    "erase-yes": 7,
    "server-choice": 8,
}
"""By verb, for both front ends."""
FLEET = "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2"
_TYPED = {"typed-fleet": FLEET, "daily-post": "9:00", "night": "20:00", "server-choice": "UTC"}
_NAMED_IN_FULL = {"stats-page", "review-page", "open", "leaderboard"}
"""Actions with a different screen for each detail or choice."""


class InDiscord:
    def __init__(self, crawler, user, channel):
        self.crawler, self.user, self.channel = crawler, user, channel

    def command(self, name, **options):
        shown = " ".join([f"/{name}", *(key for key in options)])
        return self._step(shown, partial(self.user.slash, self.channel, name, **options))

    def press(self, message, control):
        """A step for a button. A message that lacks it can stand in for a rare one that has it."""
        return self._use(message, control, control.detail, {"custom_id": str(control)}, BUTTON)

    def choose(self, message, control, value):
        """The same for a menu."""
        data = {"custom_id": str(control), "values": [value]}
        return self._use(message, control, value, data, SELECT)

    def steps_on(self, message):
        """A step for each button of a message as it is now, and for each menu."""
        steps = []
        for item in (one for row in message.rows for one in row["components"]):
            if item.get("disabled") or "custom_id" not in item:
                continue
            control = Control.parse(item["custom_id"])
            if item["type"] == BUTTON:
                steps.append(self.press(message, control))
            for option in item.get("options", ())[: None if control.action == "leaderboard" else 1]:
                steps.append(self.choose(message, control, option["value"]))
        return steps

    def _use(self, message, control, detail, data, kind):
        action = control.action
        name = f"{action} {detail.rstrip('0123456789.-')}" if action in _NAMED_IN_FULL else action
        use = partial(self.user.use, message, data | {"component_type": kind})
        return self._step(f"button {name}", use, RANKS.get(action, 0))

    def _step(self, name, start, rank=0):
        async def take():
            done = await self.crawler.timed(name, partial(_answered, start))
            if done.modal:
                action = Control.parse(done.modal.custom_id).action
                submit = partial(self.user.submit, done, _TYPED.get(action, "J9"))
                return [self._step(f"form {action}", submit)]
            shown = (one for one in done.messages if not one.deleted)
            return [step for message in shown for step in self.steps_on(message)]

        return Step(name, take, rank)


async def _answered(start):
    """Some taps, such as a repeated one, are only acknowledged."""
    interaction = await start().acknowledged()
    with suppress(TimeoutError):
        await interaction.answered(0.05)
    return interaction
