"""Sending a post exactly once and keeping it current, whatever Discord does.

| What happens | The answer |
|---|---|
| A crash or a lost answer hides whether it went out | Search the channel, then reuse the nonce |
| It is deleted, or its thread is archived | Send it again, if its kind still wants it |
| Discord refuses for a reason that would recur | Give up until its next change |
| It is over an hour old, so Discord limits its edits | Leave 3 seconds between them |
| Any other failure | Try again for a day, after waits that double |
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, MutableMapping
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from functools import partial

from seabattle.language import _
from seabattle.model import HeldUp, Place
from seabattle.model.posts import PostKey
from seabattle.posts import named_messages, posting
from seabattle.posts.posts import LOST, KeptPost
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import PerContext, lock_of
from seabattle.servers import server_choices

from ..delivery.channels import nonce_for
from ..delivery.failures import Code, Undelivered
from ..delivery.handles import Handle
from ..delivery.requests import low_priority
from ..interactions.app import App
from ..interactions.request import Request
from ..screens.controls import Control, UnknownControl
from ..screens.screen import Screen

log = logging.getLogger(__name__)

NONCE_LIFE = timedelta(minutes=2)
"""How long Discord is trusted to remember a nonce. It promises only "a few minutes"."""

OLD_AFTER, OLD_EDIT_GAP = timedelta(hours=1), timedelta(seconds=3)
"""Discord is reported to take only 3 edits in 6 seconds for a message that is over an hour old."""

_EDITED_AT = PerContext[MutableMapping[PostKey, datetime]](
    lambda: expiring(OLD_EDIT_GAP.total_seconds())
)
_CLOCK_SKEW = timedelta(seconds=30)
_GONE = (Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL, Code.UNKNOWN_SERVER)
POSTERS: dict[str, type["Poster"]] = {}


class Poster(ABC):
    """Looks after one post. Each kind of post has a subclass, declared with `kind=`.

    The post's lock is held from reading to editing, so old standings never replace newer ones.
    """

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind:
            POSTERS[kind] = cls

    def __init__(self, app: App, key: PostKey) -> None:
        self.app, self.context, self.key = app, app.context, key

    @abstractmethod
    async def draw(self) -> Screen: ...

    @abstractmethod
    def marker(self) -> Control:
        """The id of a button that only this post has, by which to find it in its channel."""

    @abstractmethod
    async def destination(self, post: KeptPost) -> Place | None:
        """Where to send the post when there is no message to edit, or None to send nothing."""

    async def refused(self, post: KeptPost, failure: Undelivered) -> None:
        """React to a refusal from Discord that a retry would only get again."""
        log.warning("%s post %d: the channel refused it: %s", *self.key[:2], failure)

    async def times_to_search(self, post: KeptPost) -> list[datetime]:
        """When the post may have gone out without being recorded."""
        return [post.tried_at] if post.tried_at else []

    async def server_language(self) -> str | None:
        """The language that the post's server has chosen for public messages, if any."""
        return await server_choices.language_of(self.context, self.key.guild_id)

    # Without a click

    async def show(self, *, is_new: bool = False) -> None:
        """Send the post, or bring it up to date. A failure that may pass raises `HeldUp`."""
        async with lock_of(self.context, self.key):
            if (post := await posting.load(self.context, self.key)) is None:
                return
            if not is_new and (later := self._next_edit_at(post)):
                await posting.put_off(self.context, post, later)
                return
            try:
                with low_priority(post.can_wait):
                    await (
                        self._send(post, post.place)
                        if is_new
                        else self._edit_or_send(await self.find(post))
                    )
            except HeldUp as failure:
                if isinstance(failure, Undelivered) and failure.is_permanent:
                    await self.refused(await posting.load(self.context, self.key) or post, failure)
                else:
                    await self.retry_later(post, failure)
            await posting.mark_shown(self.context, post)

    async def message_id(self) -> int | None:
        """The post's message, searching for it if need be. None if it is not known to be up."""
        async with lock_of(self.context, self.key):
            post = await posting.load(self.context, self.key)
            return (await self.find(post)).message_id or None if post else None

    async def find(self, post: KeptPost) -> KeptPost:
        """Search the channel for a post that may have gone out unrecorded, and record it."""
        if post.message_id is not None:
            return post
        held = self.app.channels.permissions(post.place)
        if held is None or held.read_message_history:
            try:
                for since in dict.fromkeys(await self.times_to_search(post)):
                    search = post.place, self.marker(), since - _CLOCK_SKEW
                    if found := await self.app.channels.find(*search):
                        return await posting.record(
                            self.context, post._replace(tried_at=since), found
                        )
            except Undelivered as failure:
                if not failure.is_permanent:
                    raise
        elif post.tried_at and self.context.now() - post.tried_at >= NONCE_LIFE:
            log.warning("%s post %d: can't tell if it went out", *self.key[:2])
            return await posting.record(self.context, post, LOST)
        return post

    # In answer to a member

    async def answer(self, request: Request) -> Handle:
        """Answer with the post. If Discord makes the answer private, it is not recorded."""
        async with self._holding() as post:
            handle = await request.reply.public(await self.draw())
            if handle.is_private:
                await posting.forget_try(self.context, post)
            else:
                self.app.channels.handles.keep(handle)
                await posting.record(self.context, post, handle.message_id)
                await posting.mark_shown(self.context, post)
        return handle

    async def answer_or_promise(self, request: Request) -> None:
        """Answer with the post. If Discord makes the answer private, the scheduler sends it."""
        if (handle := await self.answer(request)).is_private:
            await posting.request_edit(self.context, self.key)
            await handle.edit(Screen(_("It will be posted here in a moment.")))

    async def note_click(self, request: Request) -> None:
        """Record the clicked message as the post, if a crash or a lost answer prevented that."""
        post, clicked_id = await posting.load(self.context, self.key), request.reply.clicked_id
        if post and clicked_id and not request.reply.is_on_private_message:
            is_news = not post.message_id or post.place.kind is not request.place.kind
            if is_news and post.place == request.place:
                here = post._replace(place=request.place)
                await posting.record(self.context, here, post.message_id or clicked_id)

    async def update_clicked(self, request: Request) -> None:
        """Answer a click by bringing the post up to date, and keep its token for later edits."""
        async with self._holding():
            self.app.channels.handles.keep(await request.reply.update(await self.draw()))

    @asynccontextmanager
    async def _holding(self) -> AsyncIterator[KeptPost]:
        async with lock_of(self.context, self.key):
            if (post := await posting.load(self.context, self.key)) is None:
                raise UnknownControl
            yield post

    def _next_edit_at(self, post: KeptPost) -> datetime | None:
        """When an old post that has just been edited may be edited again. None means now."""
        is_recent = post.tried_at and self.context.now() - post.tried_at < OLD_AFTER
        edited_at = _EDITED_AT.of(self.context).get(self.key)
        return edited_at + OLD_EDIT_GAP if edited_at and post.message_id and not is_recent else None

    async def _edit_or_send(self, post: KeptPost) -> None:
        if post.message_id:
            try:
                screen = await self.draw()
                await self.app.channels.edit(post.place, post.message_id, screen)
                await self._note_pinged(post.place, post.message_id, screen)
                _EDITED_AT.of(self.context)[self.key] = self.context.now()
                return
            except Undelivered as failure:
                if failure.code in _GONE:
                    post = await posting.mark_lost(self.context, post)
                # An archived thread takes no edits, but a new message reopens it.
                elif failure.code != Code.THREAD_ARCHIVED:
                    raise
        if place := await self.destination(post):
            await self._send(post, place)
            if post.message_id:
                await self.app.channels.delete(post.place, post.message_id)
        elif post.message_id is None:
            await posting.forget_try(self.context, post)

    async def _send(self, post: KeptPost, place: Place) -> None:
        role_id = post.role_id
        if self.app.channels.is_role_deleted(place.guild_id, role_id):
            role_id = None
        screen = (await self.draw()).pinging_role(role_id)
        tried = await posting.note_try(self.context, post, place)
        this_try = f"{self.key.kind} {self.key.subject} {place} {tried.tried_at:%Y%m%d%H%M%S}"
        try:
            sent = await self.app.channels.send(place, screen, nonce_for(this_try))
        except Undelivered as failure:
            was_in_doubt = post.message_id is None and post.tried_at
            if 400 <= failure.status < 500 and not was_in_doubt:
                await posting.forget_try(self.context, post)  # It certainly did not go out.
            raise
        await posting.record(self.context, tried, sent)
        await self._note_pinged(place, sent, screen)

    async def _note_pinged(self, place: Place, message_id: int, screen: Screen) -> None:
        if screen.ping_users:
            await named_messages.note_ping(self.context, place, message_id, {*screen.ping_users})

    async def retry_later(self, post: KeptPost, failure: HeldUp) -> None:
        """Have the post tried again, and raise the failure. After a day of failures, give up."""
        if not await posting.retry_later(self.context, post):
            log.warning("%s post %d: giving up: %s", *self.key[:2], failure)
            return
        if isinstance(failure, Undelivered) and failure.pending_request:
            again = partial(posting.request_edit, self.context, self.key)
            failure.pending_request.add_done_callback(
                lambda _: self.app.background.start(self.key, again)
            )
        raise failure


class Announcer(Poster):
    """Looks after a post that is sent once, and is not sent again if someone deletes it."""

    async def destination(self, post: KeptPost) -> Place | None:
        return post.place if post.message_id is None else None
