"""Starting a raid."""

from typing import Literal

from seabattle.engine import RuleSet, rules_for
from seabattle.features.events.event import Event
from seabattle.features.events.raid import RAID, raids
from seabattle.language import _

from ...words.offers import Offer, Tone
from ..commands import Command
from ..scenes import Scene, Visit
from .events import event_scene, form_of, new_event_sheet, show_new


@form_of(RAID)
def _form(visit: Visit, last: Event | None) -> Scene:
    return new_event_sheet(visit, RAID, last, Offer("open-raid", _("Start"), tone=Tone.MAIN))


class OpenRaid(Command):
    """Start a raid, or show the one that is on in this tab's channel."""

    do: Literal["open-raid"]
    rule_set: RuleSet

    async def run(self, visit: Visit) -> Scene:
        who = visit.context, visit.member, await visit.place_to_post()
        raid, is_new = await raids.begin(*who, rules_for(self.rule_set))
        return await (show_new(visit, raid) if is_new else event_scene(visit, raid.id))
