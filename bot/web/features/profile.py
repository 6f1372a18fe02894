"""A member's stats."""

from seabattle.features.standings.stats import stats_of
from seabattle.language import _

from ...words.offers import Shortcut
from ...words.standings import stats_summary
from ..scenes import Address, Scene, Visit, opens
from ..sheets import section, sheet, text


@opens(Shortcut.STATS, for_members=True)
async def _stats(visit: Visit, address: Address) -> Scene:
    user_id = visit.member.id
    summary = stats_summary(
        await stats_of(visit.context, visit.held.place.home_id, user_id, user_id)
    )
    sections = [section(heading, text(told, style="card")) for heading, told in summary.items()]
    nothing = section("", text(_("No finished games yet.")))
    return sheet(Shortcut.STATS, Shortcut.STATS.label, *sections or [nothing])
