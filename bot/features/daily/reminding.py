"""Streak reminders: asking for them, and the one message a day that pings those who asked."""

from seabattle.features.daily import streak_reminders
from seabattle.features.daily.streak_reminders import REMINDER_POST
from seabattle.language import _
from seabattle.locales import in_language
from seabattle.model import Place
from seabattle.posts.posts import KeptPost

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.offers import button_for
from ...screens.screen import Button, Screen
from ...screens.wording import relative
from ...words.daily import reminder_offer, reminder_text, today_offer
from ...words.terms import lines
from ..posts import Announcer


@action("remind")
async def set_reminders(request: Request, control: Control) -> None:
    """Turn a member's reminders on or off. The button under a reminder is anyone's to tap."""
    context, user_id = request.context, request.member.id
    if control.version:
        text = reminder_text(await streak_reminders.ask(context, user_id, request.place))
        undo = button_for(reminder_offer(on=False))
    else:
        await streak_reminders.stop(context, user_id)
        text, undo = _("🔕 No more streak reminders."), button_for(reminder_offer(on=True))
    await request.reply.private(Screen(text, [[undo]]))


class ReminderPoster(Announcer, kind=REMINDER_POST):
    async def draw(self) -> Screen:
        at_risk, ends = await streak_reminders.whom_to_ping(self.context, self.key)
        with in_language(await self.server_language()):
            text = lines(
                _("🔥 Keep your streak going: today's fleet sails {when}.", when=relative(ends)),
                " ".join(f"<@{one}>" for one in at_risk),
            )
            buttons = [self._play_today(), button_for(reminder_offer(on=False))]
        return Screen(text, [buttons], ping_users=at_risk)

    def marker(self) -> Control:
        return self._play_today().control

    async def destination(self, post: KeptPost) -> Place | None:
        at_risk, _ends = await streak_reminders.whom_to_ping(self.context, self.key)
        return await super().destination(post) if at_risk else None

    def _play_today(self) -> Button:
        return button_for(today_offer(streak_reminders.day_of(self.key), str(self.key.subject)))
