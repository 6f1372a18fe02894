"""An open hunt: posting one, its table, and joining it."""

from typing import Annotated, Literal

from pydantic import Field

from renderers.boards.hunt import hunt_picture
from renderers.words import shots_text
from seabattle.engine import RuleSet
from seabattle.features.events import joining
from seabattle.features.events.event import Event
from seabattle.features.events.hunt import HUNT, hiding, hunt_posts, hunts
from seabattle.features.events.hunt.hiding import post_hunt
from seabattle.features.events.hunt.hunts import FEWEST_MINUTES, MOST_MINUTES
from seabattle.language import _
from seabattle.members import passes
from seabattle.play.session import Session

from ...words.events.common import own_game_label
from ...words.events.hunt import (
    hidden_by_text,
    join_offer,
    new_hunt_offer,
    still_hunting_text,
    winners_text,
)
from ...words.events.kinds import KIND_WORDS
from ...words.game import play_offer
from ...words.names import visible
from ...words.offers import Offer, Tone
from ..commands import Command
from ..scenes import Scene, Visit
from ..sheets import TableRow, picture, section, switch, table, text
from .events import (
    InEvent,
    event_scene,
    event_sheet,
    form_of,
    minutes_field,
    new_event_sheet,
    scene_of,
)
from .game import open_game

_LENGTHS = (FEWEST_MINUTES, 30, *(60 * hours for hours in (1, 3, 6, 12, 24, 72)), MOST_MINUTES)


@form_of(HUNT)
def _form(visit: Visit, last: Event | None) -> Scene:
    return new_event_sheet(
        visit,
        HUNT,
        last,
        Offer("open-hunt", _("Start"), tone=Tone.MAIN),
        minutes_field(_LENGTHS, last.minutes if last else FEWEST_MINUTES),
        switch(
            "own_fleet", _("Hide the ships myself"), False, _("you place them, and the others hunt")
        ),
    )


@scene_of(HUNT)
async def _hunt(visit: Visit, event: Event) -> Scene:
    content = await hunt_posts.content(visit.context, event.id)
    hunt, hidden_by, fleet = content.hunt, hidden_by_text(content, visible), None
    own = await joining.part_in(visit.context, hunt.id, visit.member.id)
    is_hider = own and own.is_organiser and content.is_hand_placed
    if hunt.is_open:
        lines = [KIND_WORDS[HUNT].about.translated(), hidden_by, still_hunting_text(content)]
        offers = [] if is_hider else [join_offer(hunt.id)]
    else:
        lines, offers = [winners_text(content, visible), hidden_by], [new_hunt_offer(hunt.id)]
        drawn = hunt.rules, content.fleet, content.best[0].score if content.best else None
        fleet = picture(await visit.context.analysis_workers.run(hunt_picture, *drawn))
    if own and own.game_id:
        go = play_offer(own.game_id)._replace(label=own_game_label())
        offers = [go] if hunt.is_open else [*offers, go._replace(tone=Tone.PLAIN)]
    standings = table(
        TableRow(
            visible(one.member.name),
            str(one.place),
            shots_text(one.score),
            is_own=one.member.id == visit.member.id,
        )
        for one in content.best
    )
    nobody = text(_("Nobody has finished yet. Be the first!")) if hunt.is_open else None
    sections = section(_("Standings"), standings or nobody), section("", fleet, is_aside=True)
    return event_sheet(visit, hunt, lines, offers, *sections)


class OpenHunt(Command):
    do: Literal["open-hunt"]
    rule_set: RuleSet
    minutes: Annotated[int, Field(ge=FEWEST_MINUTES, le=MOST_MINUTES)]
    own_fleet: bool

    async def run(self, visit: Visit) -> Scene:
        context = visit.context
        asked = visit.member, await visit.place_to_post(), self.rule_set, self.minutes
        if self.own_fleet:
            return await open_game(visit, await hiding.begin(context, *asked))
        await hunts.post(context, hunt_id := await hunts.start(context, *asked))
        return await event_scene(visit, hunt_id)


class JoinHunt(InEvent):
    do: Literal["join-hunt"]
    kind = HUNT

    @property
    def is_joining(self) -> bool:
        return True

    async def act(self, visit: Visit) -> Scene:
        return await open_game(visit, await hunts.join(visit.context, self.event, visit.member))


async def post_hidden_fleet(visit: Visit, session: Session) -> None:
    """Post the hunt whose fleet the member has just placed."""
    place = await passes.place_to_play(visit.context, visit.held._replace(place=session.place))
    await post_hunt(visit.context, session.id, visit.member, place)
