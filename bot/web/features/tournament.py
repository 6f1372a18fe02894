"""A tournament: opening one, signing up, starting it, and its bracket."""

from collections.abc import Iterator
from typing import Any, Literal

from renderers.bracket_words import describe_meeting, round_name
from seabattle.engine import RuleSet, rules_for
from seabattle.features.events import joining
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.tournament import TOURNAMENT, sign_up, tournaments
from seabattle.features.events.tournament.tournament import FEWEST_ENTRANTS, Tournament
from seabattle.language import _
from seabattle.members import access
from seabattle.model import MatchView, Pace
from seabattle.play import watching
from seabattle.times.typed_starts import UnclearStart

from ...words.events.kinds import KIND_WORDS
from ...words.events.tournament import (
    call_off_question,
    entrant_offers,
    entrants_title,
    names_of,
    no_pings_text,
    organiser_offers,
    own_standing,
    rounds_of,
    tournament_ending,
    withdraw_question,
)
from ...words.names import visible
from ...words.offers import Offer, Tone
from ..commands import Command, MemberId, Typed
from ..scenes import Json, Scene, Visit
from ..sheets import TableRow, section, table, text
from .choosing import pace_field
from .events import (
    InEvent,
    event_scene,
    event_sheet,
    form_of,
    games_section,
    new_event_sheet,
    salvo_field,
    scene_of,
    show_new,
    start_field,
    which_start,
)


@form_of(TOURNAMENT)
def _form(visit: Visit, last: Event | None) -> Scene:
    return new_event_sheet(
        visit,
        TOURNAMENT,
        last,
        Offer("open-tournament", _("Open the sign-up"), tone=Tone.MAIN),
        salvo_field(last),
        pace_field(last.pace if last else None),
        start_field(_("Leave it empty to start it yourself.")),
    )


@scene_of(TOURNAMENT)
async def _tournament(visit: Visit, event: Event) -> Scene:
    context, user_id = visit.context, visit.member.id
    tournament = await tournaments.load(context, event.id)
    games = await watching.public_views(context, tournament.open_game_ids)
    entrant, is_waiting = tournament.entrant(user_id), tournament.stage is Stage.WAITING
    lines = [
        KIND_WORDS[TOURNAMENT].about.translated()
        if is_waiting
        else tournament_ending(tournament, visible),
        own_standing(tournament, user_id, visible),
        no_pings_text() if entrant and is_waiting and not entrant.takes_pings else None,
    ]
    return event_sheet(
        visit,
        tournament,
        lines,
        _offers(tournament, user_id),
        games_section(games),
        *(_rounds(tournament, games) if tournament.size else [_entrants(tournament, user_id)]),
        own_game_id=await watching.game_in(context, event.id, user_id),
        shows_pace=True,
    )


def _is_organiser(tournament: Tournament, user_id: int) -> bool:
    return tournament.organiser is not None and tournament.organiser.id == user_id


def _offers(tournament: Tournament, user_id: int) -> Iterator[Offer]:
    """Those of its post's offers that this member can take, with the questions to ask first."""
    entrant = tournament.entrant(user_id)
    useless = "tournament-join" if entrant and not entrant.has_left else "tournament-leave"
    changes: dict[str, dict[str, Any]] = {
        "call-off": {"warning": call_off_question(tournament, user_id)}
    }
    if tournament.stage is Stage.RUNNING:
        withdrawal = {"event": tournament.id, "has_started": True}
        changes["tournament-leave"] = {"warning": withdraw_question(), "arguments": withdrawal}
    if len(tournament.entrants) < FEWEST_ENTRANTS:
        changes["tournament-start"] = {"tone": Tone.PLAIN}
    in_charge = organiser_offers(tournament) if _is_organiser(tournament, user_id) else []
    for offer in (*entrant_offers(tournament), *in_charge):
        if offer.verb != useless:
            yield offer._replace(**changes.get(offer.verb, {}))


def _entrants(tournament: Tournament, user_id: int) -> Json | None:
    def removal(entrant_id: int) -> list[Offer]:
        may_remove = tournament.is_open and _is_organiser(tournament, user_id)
        offer = Offer(
            "tournament-remove", _("Remove"), {"event": tournament.id, "entrant": str(entrant_id)}
        )
        return [offer] if may_remove and entrant_id != user_id else []

    listed = table(
        TableRow(
            visible(name), str(number), is_own=entrant_id == user_id, offers=removal(entrant_id)
        )
        for number, (entrant_id, name) in enumerate((one.member for one in tournament.entrants), 1)
    )
    nobody = text(_("Nobody has joined yet. Be the first!")) if tournament.is_open else None
    return section(entrants_title(), listed or nobody, is_aside=True)


def _rounds(tournament: Tournament, games: list[MatchView]) -> Iterator[Json | None]:
    names = {seed: visible(name) for seed, name in names_of(tournament).items()}
    for meetings in reversed(rounds_of(tournament, games)):
        told = filter(None, (describe_meeting(one, names) for one in meetings))
        yield section(round_name(2 * len(meetings)), table(map(TableRow, told)), is_aside=True)


class OpenTournament(Command):
    do: Literal["open-tournament"]
    rule_set: RuleSet
    salvo: bool
    pace: Pace
    starts: Typed

    async def run(self, visit: Visit) -> Scene | Json:
        who = visit.context, visit.member, await visit.place_to_post()
        rules = rules_for(self.rule_set, salvo=self.salvo)
        try:
            tournament, is_new = await sign_up.create(*who, rules, self.pace, self.starts.strip())
        except UnclearStart as doubt:
            return await which_start(visit, self, doubt)
        return await (show_new(visit, tournament) if is_new else event_scene(visit, tournament.id))


class TakePart(InEvent):
    do: Literal["tournament-join", "tournament-leave"]
    has_started: bool = False
    """Whether the member knew that. If not, leaving must not forfeit a game."""
    kind = TOURNAMENT

    @property
    def is_joining(self) -> bool:
        return self.do == "tournament-join"

    async def act(self, visit: Visit) -> None:
        if self.is_joining:
            await joining.join(visit.context, self.event, visit.member)
        else:
            leave = sign_up.withdraw if self.has_started else sign_up.leave
            await leave(visit.context, self.event, visit.member.id)


class Start(InEvent):
    do: Literal["tournament-start"]
    kind = TOURNAMENT

    async def act(self, visit: Visit) -> None:
        context, user_id = visit.context, visit.member.id
        await access.require_may_post(
            context, (await tournaments.load(context, self.event)).place, user_id
        )
        await sign_up.start(context, self.event, user_id, is_manager=False)


class Remove(InEvent):
    do: Literal["tournament-remove"]
    entrant: MemberId
    kind = TOURNAMENT

    async def act(self, visit: Visit) -> None:
        who = visit.member.id, int(self.entrant)
        await sign_up.remove(visit.context, self.event, *who, is_manager=False)
