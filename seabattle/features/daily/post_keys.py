"""How a day's post is identified: by its date's ordinal."""

from collections.abc import Iterable
from datetime import date

from sqlalchemy import ColumnElement

from seabattle.features.daily import DAILY
from seabattle.model import PostKey
from seabattle.posts import posts


def key_for(guild_id: int, day: date) -> PostKey:
    return PostKey(DAILY, day.toordinal(), guild_id)


def day_of(key: PostKey) -> date:
    return date.fromordinal(key.subject)


def on_days(days: Iterable[date], guild_id: int | None = None) -> ColumnElement[bool]:
    """A condition that picks these days' posts, in one server or in all."""
    return posts.about(DAILY, sorted(day.toordinal() for day in days), guild_id)
