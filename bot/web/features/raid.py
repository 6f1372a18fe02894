"""Starting a raid."""

from typing import Literal

from seabattle.engine import RuleSet, rules_for
from seabattle.features.events.raid import RAID, raids
from seabattle.language import _

from ...words.offers import Offer, Shortcut, Tone
from ..commands import Command
from ..scenes import Address, Scene, Visit, opens
from .events import event_scene, new_event_sheet, show_new


@opens(Shortcut.RAID, for_members=True)
async def _form(visit: Visit, address: Address) -> Scene:
    return new_event_sheet(visit, RAID, Offer("open-raid", _("Start"), tone=Tone.MAIN))


class OpenRaid(Command):
    """Start a raid, or show the one that is on in this tab's channel."""

    do: Literal["open-raid"]
    rule_set: RuleSet

    async def run(self, visit: Visit) -> Scene:
        who = visit.context, visit.member, await visit.place_to_post()
        raid, is_new = await raids.begin(*who, rules_for(self.rule_set))
        return await (show_new(visit, raid) if is_new else event_scene(visit, raid.id))
