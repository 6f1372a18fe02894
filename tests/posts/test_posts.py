"""When a post is next due."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from seabattle.features.events.event import news_of
from seabattle.features.events.tournament import TOURNAMENT
from seabattle.model.posts import PostKey
from seabattle.posts import posting, posts
from seabattle.posts.named_messages import ERASED_POST
from seabattle.posts.posts import posts as posts_table
from seabattle.privacy import retention
from tests.support.stopped_clock import DAY, HERE, HOUR, MOMENT, START, go_to

KEY = PostKey(TOURNAMENT, 1, HERE.guild_id)
SECOND = timedelta(seconds=1)
SOON, LATER = START + 10 * SECOND, START + 45 * SECOND


async def add_post(context, key=KEY, **values):
    async with context.database.write() as connection:
        await posts.put(connection, key, HERE, **values)
    return await posting.load(context, key)


async def ask_for_edit(context, at, can_wait=False):
    async with context.database.write() as connection:
        await posts.request_edit(connection, posts.about(KEY.kind, [1]), at, can_wait=can_wait)


async def due_at(context, key=KEY):
    async with context.database.read() as connection:
        return await connection.scalar(select(posts_table.c.refresh_at).filter_by(**key._asdict()))


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [
        ((SOON, False), (LATER, False), (SOON, False)),
        ((LATER, False), (SOON, False), (SOON, False)),
        ((SOON, False), (LATER, True), (SOON, False)),
        ((LATER, True), (SOON, False), (SOON, False)),
        ((SOON, True), (LATER, True), (LATER, True)),
    ],
    ids=["later", "sooner", "urgent, then not", "not urgent, then so", "neither urgent"],
)
async def test_only_an_edit_that_can_wait_is_put_off_by_another(context, first, second, outcome):
    await add_post(context)
    await ask_for_edit(context, *first)
    await ask_for_edit(context, *second)
    assert (await due_at(context), (await posting.load(context, KEY)).can_wait) == outcome


async def test_an_edit_is_asked_of_one_kind_of_post_alone(context):
    await add_post(context)
    await add_post(context, news := KEY._replace(kind=news_of(TOURNAMENT)))
    await ask_for_edit(context, SOON)
    assert (await due_at(context), await due_at(context, news)) == (SOON, None)


async def test_an_edit_that_is_asked_for_during_another_stays_due(context):
    drawn = await add_post(context, refresh_at=LATER, failing_since=START)
    await ask_for_edit(context, SOON)
    await posting.mark_shown(context, drawn)
    assert await due_at(context) == SOON
    await posting.mark_shown(context, drawn := await posting.load(context, KEY))
    assert await due_at(context) is None
    assert drawn.failing_since is None


async def test_an_erased_message_is_forgotten_only_once_it_has_been_blanked(context):
    waiting, blanked = (PostKey(ERASED_POST, number, HERE.guild_id) for number in (1, 2))
    for key, at in [(waiting, SOON), (blanked, None), (KEY, None)]:
        await add_post(context, key, refresh_at=at)
    await retention.tidy(context, None)
    kept = [bool(await posting.load(context, key)) for key in (waiting, blanked, KEY)]
    assert kept == [True, False, True]


@pytest.mark.parametrize(
    ("failing_for", "seconds", "goes_on"),
    [
        (-HOUR, 20, True),  # The clock has been put back.
        (60 * SECOND, 80, True),
        (DAY - MOMENT, 600, True),
        (DAY, 600, False),
    ],
    ids=["less than no time", "a minute", "under a day", "a day"],
)
async def test_a_failing_post_waits_up_to_ten_minutes_for_a_day(
    context, failing_for, seconds, goes_on
):
    post = await add_post(context, failing_since=START - failing_for)
    assert await posting.retry_later(context, post) == goes_on
    assert await due_at(context) == START + seconds * SECOND


async def test_a_jump_of_the_clock_does_not_use_up_a_failing_posts_day(context):
    post = await add_post(context, failing_since=START)
    context.uptime.clock.start(START)
    go_to(context, START + 30 * DAY)
    for _ in range(2):  # As the jump is noticed, and afterwards.
        assert await posting.retry_later(context, post)


async def test_a_try_that_may_have_worked_keeps_its_time_and_a_replacement_does_not(context):
    first = await posting.note_try(context, await add_post(context), HERE)
    go_to(context, SOON)
    await posting.note_try(context, first, HERE)
    assert (await posting.load(context, KEY)).tried_at == START
    await posting.note_try(context, await posting.record(context, first, 99), HERE)
    assert (await posting.load(context, KEY)).tried_at == SOON


@pytest.mark.parametrize("sent", [{}, {"message_id": 99, "tried_at": START - HOUR}], ids=len)
async def test_a_try_that_sent_nothing_leaves_the_post_as_it_was(context, sent):
    post = await add_post(context, **sent)
    await posting.note_try(context, post, HERE)
    await posting.forget_try(context, post)
    assert await posting.load(context, KEY) == post
