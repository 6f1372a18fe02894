"""What a tournament and its games say and offer."""

from collections.abc import Sequence

from renderers.bracket_words import Meeting, round_name
from seabattle.features.events.event import Stage
from seabattle.features.events.tournament import TOURNAMENT
from seabattle.features.events.tournament.brackets import NOBODY, Pairing
from seabattle.features.events.tournament.tournament import Tournament
from seabattle.language import _, pgettext
from seabattle.model import Ending, MatchView

from ..duel import DuelWords
from ..offers import FrontEnd, Offer, Shortcut, Tone
from ..terms import (
    Escape,
    lines,
)
from .common import ships_afloat


class TournamentWords(DuelWords, mode=TOURNAMENT):
    def details(self) -> list[str]:
        return [_("Tournament: {round}", round=self._round), *super().details()]

    def verdict(self) -> str:
        if self.view.winner is not None:
            return super().verdict()
        if self.view.ending is Ending.TIMEOUT:
            return _("Neither player placed a fleet in time, so both are out.")
        # Translators: the higher seed is the player who had the better rating at the start.
        return _("This game is void. If the tournament goes on, the higher seed goes through.")

    def outcome(self) -> str:
        return lines(self.verdict(), self.aftermath()) if self._is_walkover else super().outcome()

    def aftermath(self) -> str | None:
        if not self._is_walkover:
            return super().aftermath()
        # Translators: a walkover is a game won without a shot, as when the opponent stays away.
        return _("A walkover counts in no stats or ratings.")

    @property
    def _is_walkover(self) -> bool:
        return self.view.winner is not None and not self.view.shots_fired

    def cost_of_resigning(self) -> str:
        return _("You will be out of the tournament.")

    def playing_offers(self) -> list[Offer]:
        return [*super().playing_offers(), self._bracket_offer().only(FrontEnd.DISCORD)]

    def ending_offers(self) -> list[Offer]:
        return [*self.next_game_offers(), *self.review_offers(), self._bracket_offer()]

    def called_off_offers(self) -> list[Offer]:
        return [*self.next_game_offers(), self._bracket_offer()]

    def spectator_offers(self) -> list[Offer]:
        return [self._bracket_offer(), *super().spectator_offers()]

    def _bracket_offer(self) -> Offer:
        return bracket_offer(self.view.event_id or 0)

    @property
    def _round(self) -> str:
        return round_name(self.view.round_of or 0)


def entrants_title() -> str:
    return _("Entrants")


def names_of(tournament: Tournament) -> dict[int, str]:
    """The players' names by seed. They are not yet escaped for a message."""
    known = {seed: entrant.member.name for seed, entrant in tournament.by_seed.items()}
    return {seed: known.get(seed, _("A former player")) for seed in range(1, tournament.size + 1)}


def rounds_of(tournament: Tournament, games: Sequence[MatchView] = ()) -> list[list[Meeting]]:
    """The bracket, with how each of these games under way stands."""
    scores = {view.id: ships_afloat(view) for view in games}
    by_spot = {spot: scores.get(one.game_id) for spot, one in tournament.fixtures.items()}
    drawn = [
        [Meeting(one.seeds, one.winner, by_spot.get(one.spot)) for one in pairings]
        for pairings in tournament.bracket.rounds
    ]
    if tournament.stage is Stage.UNPLAYED:
        drawn[-1] = [drawn[-1][0]._replace(winner=NOBODY)]
    return drawn


def tournament_ending(tournament: Tournament, escape: Escape) -> str | None:
    """How a tournament ended, if it has."""
    if tournament.stage is Stage.FINISHED:
        if seed := tournament.bracket.champion:
            return _("👑 {name} wins the tournament!", name=escape(names_of(tournament)[seed]))
        return _("There is no champion: the last players in it did not turn up.")
    return {
        Stage.CALLED_OFF: _("This tournament has been called off."),
        Stage.TOO_FEW: _("This tournament is called off: too few had joined by its start."),
        Stage.UNPLAYED: _("This tournament is called off: a title needs a game won, and none was."),
        Stage.LAPSED: _("Nobody started this tournament, so it has lapsed."),
        Stage.MISSED: _("Nobody started this tournament, so it has lapsed."),
        Stage.STRANDED: _("This tournament is called off: I could no longer post in its channel."),
    }.get(tournament.stage)


def own_pairing(tournament: Tournament, user_id: int) -> Pairing | None:
    entrant = tournament.entrant(user_id)
    return tournament.bracket.furthest(entrant.seed) if entrant and entrant.seed else None


def own_standing(tournament: Tournament, user_id: int, escape: Escape) -> str | None:
    entrant, own = tournament.entrant(user_id), own_pairing(tournament, user_id)
    if tournament.stage is Stage.WAITING:
        return _("You have joined.") if entrant else _("You have not joined.")
    if not (entrant and own) or own.winner == entrant.seed:
        return None
    title = round_name(own.spot.round_of)
    if own.winner is not None:
        return _("You are out. Your last round: **{round}**.", round=title)
    if not tournament.is_open:
        return None
    if not own.is_playable:
        return _("Your next game: **{round}**, once your opponent is known.", round=title)
    (other,) = set(own.players) - {entrant.seed}
    opponent = escape(names_of(tournament)[other])
    return _("Your game now: **{round}**, against **{name}**.", round=title, name=opponent)


def withdraw_question() -> str:
    return _("**Withdraw from this tournament?** A game that you are in counts as lost.")


def call_off_question(tournament: Tournament, user_id: int) -> str:
    question = _("**Call off this tournament?** Any games under way are voided.")
    if (entrant := tournament.entrant(user_id)) and entrant.seed:
        return f"{question} {_('If you are in one yourself, you resign it.')}"
    return question


def no_pings_text() -> str:
    return _("Your pings are off, so you could miss your game and lose it. They are in Settings.")


def entrant_offers(tournament: Tournament) -> list[Offer]:
    """What any member can do with a tournament: join, leave, or once it is over, open another."""
    if tournament.stage is Stage.WAITING:
        join = _offer(tournament, "tournament-join", _("Join"), Tone.MAIN)
        return [join, _offer(tournament, "tournament-leave", _("Leave"))]
    if tournament.is_open:
        return [_offer(tournament, "tournament-leave", pgettext("leave a tournament", "Withdraw"))]
    return [_offer(tournament, "tournament-again", Shortcut.TOURNAMENT.label, Tone.MAIN)]


def organiser_offers(tournament: Tournament) -> list[Offer]:
    """What its organiser and the server's managers can do with a tournament."""
    # Translators: a button that cancels a tournament.
    call_off = _offer(tournament, "call-off", _("Call off"))
    if tournament.stage is Stage.WAITING:
        return [_offer(tournament, "tournament-start", _("Start"), Tone.STRONG), call_off]
    return [call_off] if tournament.is_open else []


def bracket_offer(tournament_id: int, under: str = "") -> Offer:
    """The offer of the bracket. `under` names its message, and is empty on a game's board."""
    # Translators: the chart of who plays whom in a knockout.
    return Offer("bracket", _("Bracket"), {"event": tournament_id, "under": under})


def _offer(tournament: Tournament, verb: str, label: str, tone: Tone = Tone.PLAIN) -> Offer:
    return Offer(verb, label, {"event": tournament.id}, tone)
