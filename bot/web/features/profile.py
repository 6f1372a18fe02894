"""A member's profile, and the other tabs of their stats. `stats3` is the fourth of `TABS`."""

from typing import Annotated, Literal

from pydantic import Field

from renderers.cards.profile import profile_picture
from seabattle.features.career.profiles import Profile, profile_of
from seabattle.features.coaching import accuracy
from seabattle.features.standings.stats import STATS_QUEUE, stats_of
from seabattle.language import _, phrase
from seabattle.members import access, names
from seabattle.model import Member
from seabattle.model.refusals import NotNow
from seabattle.posts import named_messages

from ...words.archive import archive_offer
from ...words.names import visible
from ...words.offers import Shortcut
from ...words.profile import (
    how_points_are_earned,
    medals_listed,
    medals_text,
    profile_card,
    profile_summary,
    share_profile_offer,
)
from ...words.stats import (
    ACCURACY,
    MEDALS,
    PROFILE,
    TABS,
    Figures,
    accuracy_figures,
    figures_on,
    tab_labels,
    tab_offers,
)
from ..commands import Command, MemberId, toast
from ..scenes import Address, Json, Scene, Visit, opens
from ..sheets import TableRow, buttons, picture, section, sheet, table, text


@opens(Shortcut.STATS, for_members=True)
async def _open(visit: Visit, address: Address) -> Scene:
    return await _stats(visit, visit.member, TABS[address.id % len(TABS)])


class ShowTab(Command):
    """Open a tab of the member's own stats, or of those of someone who plays in this server."""

    do: Literal["stats-page"]
    member: MemberId
    tab: Annotated[str, Field(max_length=20)] = PROFILE

    async def run(self, visit: Visit) -> Scene:
        context, place, subject = visit.context, visit.held.place, visit.member
        if (user_id := int(self.member)) != subject.id:
            await access.require_in_channel(context, place, subject.id)
            if not (
                name := place.server_id and await names.stored(context, place.home_id, user_id)
            ):
                raise NotNow(phrase("They have no games in this server."))
            subject = Member(user_id, visible(name))
        return await _stats(visit, subject, self.tab)


class ShareProfile(Command):
    do: Literal["share-profile"]

    async def run(self, visit: Visit) -> Json:
        context, place = visit.context, await visit.place_to_post()
        message_id = await context.venue.post_profile(visit.member, place)
        await named_messages.note_shared(context, visit.member.id, place, message_id)
        return toast(_("Posted in {channel}.", channel=visit.channel or "Discord"))


async def _stats(visit: Visit, subject: Member, tab: str) -> Scene:
    context, is_own = visit.context, subject.id == visit.member.id
    asked = context, visit.held.place.home_id, subject.id, visit.member.id
    async with STATS_QUEUE.slot(context, visit.member.id):
        stats = await stats_of(*asked)
        tab = tab if tab in tab_labels(stats) else PROFILE
        if tab == PROFILE:
            shown = await _profile(visit, subject, await profile_of(*asked))
        elif tab == MEDALS:
            shown = _medals(await profile_of(*asked))
        elif tab == ACCURACY:
            games = await accuracy.over_time(context, subject.id, visit.member.id)
            shown = await _figures(visit, accuracy_figures(games))
        else:
            shown = await _figures(visit, figures_on(tab, stats))
    return sheet(
        f"{Shortcut.STATS}{(is_own and TABS.index(tab)) or ''}",
        Shortcut.STATS.label if is_own else _("Sea Battle stats"),
        *shown,
        section(_("More"), buttons(tab_offers(stats, subject.id, tab)), is_aside=True),
        details=subject.name,
    )


async def _profile(visit: Visit, subject: Member, profile: Profile) -> list[Json | None]:
    card = profile_card(subject.name, profile)
    drawn = await visit.context.analysis_workers.run(profile_picture, card)
    share = [share_profile_offer(subject.id)] if visit.held.place.channel_id else []
    offers = [*share, archive_offer()] if subject.id == visit.member.id else []
    summary = text(profile_summary(profile), style="footnote")
    return [section("", picture(drawn), summary, buttons(offers))]


def _medals(profile: Profile) -> list[Json | None]:
    rows = (TableRow(title, mark, details=how) for mark, title, how in medals_listed(profile))
    return [
        section(medals_text(profile), table(rows), text(how_points_are_earned(), style="footnote"))
    ]


async def _figures(visit: Visit, figures: Figures) -> list[Json | None]:
    drawn = figures.draw and picture(await visit.context.analysis_workers.run(figures.draw))
    return [
        section(figures.title or _("Summary"), text(figures.text, style="card"), drawn),
        *(section(key, text(told, style="card")) for key, told in figures.sections.items()),
    ]
