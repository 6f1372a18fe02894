"""What the posts and buttons of raids and arenas have in common."""

from abc import abstractmethod

from seabattle.community import server_choices
from seabattle.community.events import records
from seabattle.locales import in_language
from seabattle.model import Place
from seabattle.model.events import Event, EventKind
from seabattle.model.posts import KeptPost
from seabattle.sessions import watching

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.screen import Screen
from ..play.touch_board import send_link
from ..posts import Poster


class EventPoster(Poster):
    async def draw(self) -> Screen:
        with in_language(await server_choices.language_of(self.context, self.key.guild_id)):
            return await self.draw_event()

    @abstractmethod
    async def draw_event(self) -> Screen: ...

    async def destination(self, post: KeptPost) -> Place | None:
        """Send a missing post again while its event is open."""
        return post.place if (await records.load(self.context, self.key.subject)).is_open else None


async def clicked_event(request: Request, control: Control, kind: EventKind | None = None) -> Event:
    """The event that a button is about. It works only in that event's own channel."""
    event = await records.load(request.context, control.subject, kind)
    if event.place != request.place:
        raise UnknownControl
    return event


@action("event-page", can_defer=False)
async def open_page(request: Request, control: Control) -> None:
    event = await clicked_event(request, control)
    await send_link(request, watching.event_subject(event.id), to_watch=True)
