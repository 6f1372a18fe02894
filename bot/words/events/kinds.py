"""What Events says about each kind, and the way into one that is open."""

from typing import NamedTuple

from seabattle.features.events.arena import ARENA
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.hunt import HUNT
from seabattle.features.events.kind import KINDS
from seabattle.features.events.raid import RAID
from seabattle.features.events.tournament import TOURNAMENT
from seabattle.features.home.home import OpenEvent
from seabattle.language import Phrase, _, phrase
from seabattle.model import Place, PlaceKind

from ..offers import Entry, Offer, Shortcut, Tone, page_offer
from ..terms import rules_text


class KindWords(NamedTuple):
    title: Phrase
    about: Phrase
    new: Shortcut
    verb: str | None
    """The verb that joins one. Without it, a member signs up on the event's own post or screen."""
    join: Phrase
    """The label of the way in."""


KIND_WORDS = {
    HUNT: KindWords(
        phrase("**Open hunt**"),
        phrase("One fleet for everyone, and one go each. Fewest shots wins."),
        Shortcut.HUNT,
        "join-hunt",
        phrase("Join the hunt"),
    ),
    RAID: KindWords(
        phrase("**Raid**"),
        phrase("The whole channel fights the computer, wave after wave. Anyone may fire."),
        Shortcut.RAID,
        "raid-panel",
        phrase("Join the raid"),
    ),
    ARENA: KindWords(
        phrase("**Arena**"),
        phrase("Quick duels for points, against the clock. Come and go as you like."),
        Shortcut.ARENA,
        "arena-join",
        phrase("Join the arena"),
    ),
    TOURNAMENT: KindWords(
        phrase("**Tournament**"),
        phrase("A knockout for 3 to 64 members, who sign up first. One is left as champion."),
        Shortcut.TOURNAMENT,
        None,
        phrase("See the tournament"),
    ),
}


def can_be_opened_in(place: Place, kind: str) -> bool:
    return place.kind is PlaceKind.SERVER or not KINDS[kind].needs_server


def no_server_text() -> str:
    return _("Raids, arenas and tournaments need a server that has added the bot.")


def nothing_on_text() -> str:
    return _("Nothing is on just now. Start something, and the channel can join in.")


def stage_text(event: Event) -> str:
    if not event.is_open:
        return _("Over")
    return _("Not yet begun") if event.stage is Stage.WAITING else _("On now")


def way_in(found: OpenEvent) -> Offer:
    event, words = found.event, KIND_WORDS[found.event.kind]
    if words.verb is None:
        return page_offer(words.join.translated(), str(event.subject), Tone.MAIN)
    return Offer(words.verb, words.join.translated(), {"event": event.id}, Tone.MAIN)


def event_entry(found: OpenEvent) -> Entry:
    """An open event in a list. Its offer shows it, and joins nothing."""
    event = found.event
    return Entry(
        page_offer(KIND_WORDS[event.kind].title.translated(), str(event.subject)),
        rules_text(event.rules),
        stage_text(event),
        is_due=wants_players(found),
        icon=event.kind,
    )


def wants_players(found: OpenEvent) -> bool:
    """Whether an event has something for the member to do: to sign up, or to play at once."""
    is_running = found.event.stage is Stage.RUNNING
    if found.event.kind == TOURNAMENT:
        return not (is_running or found.takes_part)
    return not found.takes_part or (is_running and found.event.kind != HUNT)
