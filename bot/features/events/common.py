"""What the posts and buttons of all events have in common."""

from abc import abstractmethod

from seabattle.features.events import events
from seabattle.features.events.event import Event
from seabattle.locales import in_language
from seabattle.model import Place
from seabattle.posts.posts import KeptPost
from seabattle.servers import server_choices

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.screen import Screen
from ..play.touch_board import send_link
from ..posts import Poster


class EventPoster(Poster):
    """Keeps an event's post, in its server's language, or elsewhere in its organiser's."""

    async def draw(self) -> Screen:
        code = (event := await events.load(self.context, self.key.subject)).language
        if server_id := event.place.server_id:
            code = await server_choices.language_of(self.context, server_id)
        with in_language(code):
            return await self.draw_event()

    @abstractmethod
    async def draw_event(self) -> Screen: ...

    async def destination(self, post: KeptPost) -> Place | None:
        """Send a missing post again while its event is open."""
        return post.place if (await events.load(self.context, self.key.subject)).is_open else None


async def clicked_event(request: Request, control: Control, kind: str | None = None) -> Event:
    """The event that a button is about. It works only in that event's own channel."""
    event = await events.load(request.context, control.subject, kind)
    if event.place != request.place:
        raise UnknownControl
    return event


@action("event-page", "tournament-page", can_defer=False)
async def open_page(request: Request, control: Control) -> None:
    event = await clicked_event(request, control)
    await send_link(request, event.subject, to_watch=True)
