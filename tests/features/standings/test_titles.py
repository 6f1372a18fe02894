"""When titles and the champion role change hands, and who may hold them."""

import pytest

from seabattle.features.daily.seasons import Span
from seabattle.features.standings import champions, moderation, stats
from seabattle.members import preferences
from seabattle.privacy import deletion
from tests.support.scores import APRIL, MAY, SERVER, score
from tests.support.stopped_clock import (
    ANN,
    BOB,
    CAT,
    MOMENT,
    go_to,
)


async def months_won(context, member):
    titles = (await stats.stats_of(context, SERVER, member.id, member.id)).titles
    return [season for season in titles if season.span is Span.MONTH]


async def test_the_champion_role_stays_until_the_months_last_daily_has_closed(context):
    await score(context, APRIL.last, {ANN: 35, BOB: 36})
    await score(context, MAY.last, {ANN: 36, BOB: 35, CAT: 35})
    await champions.choose_role(context, SERVER, 77)
    closes_at = MAY.closes_at(None)
    for moment, winners, next_check in [
        (closes_at - MOMENT, {ANN.id}, closes_at),
        (closes_at, {BOB.id, CAT.id}, MAY.following.closes_at(None)),
    ]:
        go_to(context, moment)
        handover = await champions.handover(context, SERVER)
        assert {holder.user_id for holder in handover.give_to} == winners
        assert handover.next_check == next_check


@pytest.mark.parametrize(
    "hide",
    [
        lambda context: preferences.change(context, ANN.id, "listed", False),
        lambda context: moderation.exclude(context, SERVER, ANN.id),
        lambda context: deletion.erase(context, ANN.id),
    ],
    ids=["opted out", "excluded", "deleted"],
)
async def test_a_hidden_member_hands_on_no_title_that_is_won_and_denies_none_later(context, hide):
    await score(context, APRIL.last, {ANN: 35, BOB: 36, CAT: 36})
    assert [await months_won(context, one) for one in (ANN, BOB, CAT)] == [[APRIL], [], []]
    await score(context, MAY.last, {ANN: 35, BOB: 36})
    await hide(context)
    go_to(context, MAY.closes_at(None))
    assert [await months_won(context, one) for one in (ANN, BOB, CAT)] == [[], [MAY], []]


async def test_a_title_is_given_the_moment_that_its_season_closes(context):
    await score(context, MAY.last, {ANN: 35})
    go_to(context, MAY.closes_at(None) - MOMENT)
    assert await months_won(context, ANN) == []
    go_to(context, MAY.closes_at(None))
    assert await months_won(context, ANN) == [MAY]
