"""Events: the list of them, what every kind's screen shares, and a raid's board."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import ClassVar, Literal

from seabattle.engine import BATTLE_RULE_SETS, RuleSet
from seabattle.features.events import joining, opening
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.raid import RAID, raids
from seabattle.language import _
from seabattle.members import access
from seabattle.model import MatchView, Subject
from seabattle.play.mode import find_mode
from seabattle.servers import zones
from seabattle.times.typed_starts import UnclearStart, describe_start, start_text

from ...words.events.common import game_score, own_game_label
from ...words.events.kinds import (
    KIND_WORDS,
    can_be_opened_in,
    no_server_text,
    nothing_on_text,
    stage_text,
)
from ...words.events.raid import raid_details, raid_news, raid_offers, raid_result, raid_title
from ...words.game import play_offer, words_for
from ...words.home import events_title, game_entry
from ...words.names import visible
from ...words.offers import Entry, Offer
from ...words.terms import dotted, duration, rules_text
from ..commands import Command, Id, buttons_for, menu_offer, note
from ..scenes import (
    Address,
    Json,
    Scene,
    Visit,
    grid_names,
    open_subject,
    opens,
    rules_data,
    waters_data,
)
from ..sheets import (
    Option,
    Part,
    buttons,
    choice,
    hero,
    rows,
    section,
    sheet,
    switch,
    text,
    text_box,
    with_countdown,
)
from .choosing import posted_text, rule_set_options
from .home import event_entries, look

_EVENTS = "events"
EventScene = Callable[[Visit, Event], Awaitable[Scene]]
_SCENES: dict[str, EventScene] = {}
EventForm = Callable[[Visit, Event | None], Scene]
_FORMS: dict[str, EventForm] = {}


def scene_of(kind: str) -> Callable[[EventScene], EventScene]:
    """Declare the function that shows one kind of event."""
    return partial(_SCENES.setdefault, kind)


def form_of(kind: str) -> Callable[[EventForm], EventForm]:
    """Declare the form that opens one kind of event. It starts from any earlier event's terms."""

    @opens(KIND_WORDS[kind].new, for_members=True)
    async def open_form(visit: Visit, address: Address) -> Scene:
        return _FORMS[kind](visit, None)

    return partial(_FORMS.setdefault, kind)


@opens("e")
async def _open_event(visit: Visit, address: Address) -> Scene:
    return await event_scene(visit, address.id)


async def event_scene(visit: Visit, event_id: int) -> Scene:
    event = await joining.look_on_page(visit.context, event_id, visit.member.id, visit.held.place)
    return await _SCENES[event.kind](visit, event)


@opens(_EVENTS, for_members=True)
async def _events(visit: Visit, address: Address) -> Scene:
    home, versions = await look(visit)
    kinds = [
        Entry(words.new.offer(), words.about.translated(), icon=kind)
        for kind, words in KIND_WORDS.items()
        if can_be_opened_in(home.place, kind)
    ]
    return sheet(
        _EVENTS,
        events_title(),
        section(_("Open now"), rows(event_entries(visit, home)) or text(nothing_on_text())),
        section(
            _("Start one"),
            rows(kinds),
            text(no_server_text(), style="footnote") if len(kinds) < len(KIND_WORDS) else None,
            is_aside=bool(home.events),
        ),
        versions=versions,
    )


def new_event_sheet(
    visit: Visit, kind: str, last: Event | None, offer: Offer, *fields: Part
) -> Scene:
    """The form that opens an event. The rule set and each of `fields` are sent with its offer."""
    words, rule_sets = KIND_WORDS[kind], BATTLE_RULE_SETS if find_mode(kind).is_battle else RuleSet
    rule_set = last.rules.rule_set if last else RuleSet.CLASSIC
    chosen = choice("rule_set", _("Rules"), rule_set_options(rule_sets), rule_set)
    names = [field["name"] for field in (chosen, *fields) if field]
    lines = words.about.translated(), posted_text(visit)
    return sheet(
        words.new,
        words.new.label,
        section("", hero(kind, words.title.translated(), [], *lines)),
        section("", chosen, *fields, buttons([offer._replace(arguments=dict.fromkeys(names))])),
    )


def salvo_field(last: Event | None) -> Part:
    return switch("salvo", _("Salvo: a shot for each ship afloat"), bool(last and last.rules.salvo))


def start_field(default: str) -> Part:
    examples = _("Such as 20:30, tomorrow 19:00 or in 30 minutes, in the server's time zone.")
    return text_box("starts", _("When does it start?"), f"{examples} {default}")


def minutes_field(lengths: Iterable[int], chosen: int) -> Part:
    options = [Option(one, duration(60 * one)) for one in sorted({*lengths, chosen})]
    return choice("minutes", _("How long"), options, chosen, style="menu")


async def which_start(visit: Visit, command: Command, doubt: UnclearStart) -> Json:
    """Ask which start was meant. Each answer sends the command again, with that start."""
    zone = await zones.look_up(visit.context, visit.held.place.home_id)
    sent = command.model_dump(mode="json")
    offers = [
        Offer(
            sent["do"],
            describe_start(at, visit.context.now(), zone),
            sent | {"starts": start_text(at)},
        )
        for at in doubt.readings
    ]
    return note([_("When does it start?")], offers)


async def show_new(visit: Visit, event: Event) -> Scene:
    """Post an event that the member has just opened, and show it."""
    await opening.post(visit.context, event)
    return await event_scene(visit, event.id)


def event_sheet(
    visit: Visit,
    event: Event,
    lines: Iterable[str | None],
    offers: Iterable[Offer],
    *sections: Json | None,
    own_game_id: int | None = None,
    shows_pace: bool = False,
) -> Scene:
    """An event's sheet. The page moves on to the member's own game as soon as they have one."""
    title = KIND_WORDS[event.kind].title.translated()
    details = dotted(rules_text(event.rules), event.pace.label if shows_pace else None)
    play = [play_offer(own_game_id)._replace(label=own_game_label())] if own_game_id else []
    where = dotted(stage_text(event), visit.channel_named(event.place.channel_id))
    scene = sheet(
        str(event.subject),
        title,
        section(
            "", hero(event.kind, title, [*play, *offers], *lines, reason=where, details=details)
        ),
        *sections,
        versions={event.subject: event.version},
    )
    own = str(Subject.game(own_game_id)) if own_game_id else None
    scene = scene._replace(data=scene.data | {"next": own})
    is_waiting = event.stage is Stage.WAITING
    if event.is_open and (event.starts_itself if is_waiting else event.minutes):
        until = event.starts_at if is_waiting else event.ends_at
        return with_countdown(scene, until, visit.context.now())
    return scene


def games_section(games: Iterable[MatchView]) -> Json | None:
    entries = (game_entry(view, game_score(view)) for view in games)
    return section(_("Games under way"), rows(entries))


@scene_of(RAID)
async def _raid_scene(visit: Visit, event: Event) -> Scene:
    raid = await raids.look(visit.context, event.id)
    view = raid.wave
    names, captions = grid_names(), map(words_for(view).raw_name, (0, 1))
    data = {
        "type": "game",
        "id": view.id,
        "title": raid_title(),
        "details": raid_details(raid),
        "rules": rules_data(view.rules),
        "own": 0,
        "is_watching": False,
        "has_crew": True,
        "is_ahead": False,
        "remarks": [],
        "is_hunt": False,
        "waters": [
            waters_data(*each) for each in zip(view.board.charts, names, captions, strict=True)
        ],
        "gunners": [move.side for move in view.board.moves],
        "step": "over" if raid.is_over else "fire",
        "turn": None if raid.is_over else 0,
        "due": 1,
        "picks": [],
        "draft": 0,
        "clock": None,
        "prompt": "" if raid.is_over else raid_news(raid, visible),
        "result": raid_result(raid, visible) if raid.is_over else [],
        "is_won": None,
        "buttons": buttons_for([*raid_offers(raid), menu_offer()] if raid.is_over else []),
        "next": None,
    }
    versions = {raid.event.subject: raid.event.version}
    return Scene(str(raid.event.subject), data, versions, None if raid.is_over else view.id)


# Commands


class ShowEvents(Command):
    do: Literal["events"]

    async def run(self, visit: Visit) -> Scene:
        return await open_subject(visit, _EVENTS)


class ShowEvent(Command):
    do: Literal["arena-table", "bracket", "raid-panel"]
    event: Id

    async def run(self, visit: Visit) -> Scene:
        return await event_scene(visit, self.event)


class OpenAnother(Command):
    """Show the form for another event of the same kind, on the same terms."""

    do: Literal["new-hunt", "raid-again", "arena-again", "tournament-again"]
    event: Id

    async def run(self, visit: Visit) -> Scene:
        who = visit.member.id, visit.held.place
        last = await joining.look_on_page(visit.context, self.event, *who)
        return _FORMS[last.kind](visit, last)


class InEvent(Command):
    """A command by which a member takes part in an event. It then shows the event."""

    event: Id
    kind: ClassVar[str | None] = None

    @property
    def is_joining(self) -> bool:
        return False

    async def run(self, visit: Visit) -> Scene:
        who = visit.member.id, visit.held.place
        event = await joining.require_may_play_on_page(visit.context, self.event, *who, self.kind)
        if self.is_joining:
            access.require_page_on(visit.context, event.place)
        return await self.act(visit) or await event_scene(visit, self.event)

    async def act(self, visit: Visit) -> Scene | None:
        raise NotImplementedError


class CallOff(InEvent):
    """Call off an event as its organiser. A server's managers do that in Discord."""

    do: Literal["call-off"]

    async def act(self, visit: Visit) -> None:
        await joining.call_off(visit.context, self.event, visit.member.id, is_manager=False)
