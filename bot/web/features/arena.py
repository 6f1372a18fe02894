"""An arena: opening one, its table, and joining or pausing."""

from typing import Literal

from seabattle.engine import RuleSet, rules_for
from seabattle.features.events import joining
from seabattle.features.events.arena import ARENA, arenas
from seabattle.features.events.arena.rules import FEWEST_MINUTES, MOST_MINUTES, USUAL_MINUTES
from seabattle.features.events.event import Event
from seabattle.language import _, cached_by_language
from seabattle.play import watching
from seabattle.times.typed_starts import UnclearStart

from ...words.events.arena import (
    arena_ending,
    arena_figures,
    arena_rules,
    arena_standing,
    call_off_question,
    new_arena_offer,
    standings_title,
    switch_offers,
)
from ...words.names import visible
from ...words.offers import Offer, Tone
from ..commands import Command, Count, Typed
from ..scenes import Json, Scene, Visit
from ..sheets import TableRow, section, table
from .events import (
    InEvent,
    event_sheet,
    form_of,
    games_section,
    minutes_field,
    new_event_sheet,
    salvo_field,
    scene_of,
    show_new,
    start_field,
    which_start,
)

_GAMES_SHOWN, _ROWS_SHOWN = 8, 50
_LENGTHS = range(FEWEST_MINUTES, MOST_MINUTES + 1, 15)


@form_of(ARENA)
def _form(visit: Visit, last: Event | None) -> Scene:
    return new_event_sheet(
        visit,
        ARENA,
        last,
        Offer("open-arena", _("Start"), tone=Tone.MAIN),
        salvo_field(last),
        minutes_field(_LENGTHS, last.minutes if last else USUAL_MINUTES),
        start_field(_("Leave it empty to start at once.")),
    )


@scene_of(ARENA)
async def _arena(visit: Visit, seen: Event) -> Scene:
    context, user_id = visit.context, visit.member.id
    arena = await arenas.look_as_crowd(context, seen, _GAMES_SHOWN)
    event, player, own_id = arena.event, arena.player(user_id), None
    if player and player.game_id:  # A game's start changes the table's version. Its end may not.
        own_id = await watching.game_in(context, event.id, user_id)
    offers = switch_offers(arena, user_id) or [new_arena_offer(event.id)]
    if event.is_open and await arenas.may_call_off(context, arena, user_id):
        offers.append(
            Offer("call-off", _("Call off"), {"event": event.id}, warning=call_off_question())
        )
    told = arena_standing(arena, user_id) if player else arena_rules()
    lines = [arena_ending(arena, visible) or told]
    return event_sheet(visit, event, lines, offers, *_shown_to_all(arena), own_game_id=own_id)


@cached_by_language(16)
def _shown_to_all(arena: arenas.Arena) -> list[Json | None]:
    standings = table(
        TableRow(
            visible(one.member.name), str(place), arena_figures(one, is_open=arena.event.is_open)
        )
        for place, one in arena.standings[:_ROWS_SHOWN]
    )
    return [games_section(arena.games), section(standings_title(), standings, is_aside=True)]


class OpenArena(Command):
    do: Literal["open-arena"]
    rule_set: RuleSet
    salvo: bool
    minutes: Count
    starts: Typed

    async def run(self, visit: Visit) -> Scene | Json:
        who = visit.context, visit.member, await visit.place_to_post()
        rules = rules_for(self.rule_set, salvo=self.salvo)
        try:
            arena = await arenas.create(*who, rules, self.minutes, self.starts.strip())
        except UnclearStart as doubt:
            return await which_start(visit, self, doubt)
        return await show_new(visit, arena)


class JoinOrPause(InEvent):
    do: Literal["arena-join", "arena-pause"]
    kind = ARENA

    @property
    def is_joining(self) -> bool:
        return self.do == "arena-join"

    async def act(self, visit: Visit) -> None:
        if self.is_joining:
            await joining.join(visit.context, self.event, visit.member)
        else:
            await joining.leave(visit.context, self.event, visit.member.id)
