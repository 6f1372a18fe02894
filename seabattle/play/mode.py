"""The kinds of game. Ask a match's mode what to do, and never which mode it is.

A feature declares a mode by subclassing `GameMode`, whose defaults are for a plain game between
two sides. Then:

1. Subclass `GameWords` in `bot/words/`, with `mode=`. That is all that the page needs.
2. For Discord, subclass those words and `Presenter` in `bot/features/`, and list any slash command
   in `bot/features/commands.py`. For a post of its own, subclass `Poster`, with `kind=`.
3. Add a secrecy test, and a stop in `tests/support/bot/tour.py`. If several members hunt one fleet,
   override `is_still_hunted`, which keeps that fleet out of training and others' stats.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from types import MappingProxyType

from seabattle.db.database import Connection
from seabattle.engine import BATTLE_RULE_SETS, Game, Rules, Square, UnknownRules, View, ahead
from seabattle.language import Phrase, phrase
from seabattle.model import (
    Ending,
    FairPlay,
    Listing,
    Member,
    Notice,
    Phase,
    Place,
    PlayerAction,
    Seat,
    Timer,
    timers,
)
from seabattle.model.feats import Feat
from seabattle.model.match import Match
from seabattle.model.refusals import AlreadyPlaying, NextStep, SomeoneElses
from seabattle.runtime.context import Context

CREW = 0
"""The side that a crew fires for."""

MODES: dict[str, "GameMode"] = {}
"""Every mode, by its name."""


class GameMode:
    name: str
    """What its games are stored under, so it never changes."""
    actions: frozenset[PlayerAction] = frozenset()
    refusals: Mapping[PlayerAction, Phrase] = MappingProxyType(
        {
            PlayerAction.HINT: phrase(
                "Hints are for practice, and games against the computer. Afterwards, Review works "
                "on any."
            )
        }
    )
    """Why an action that is not among `actions` is refused."""
    play_again: NextStep = NextStep.NEW_GAME

    one_to_a_channel: bool = False
    """Whether a member can have only one unfinished game of this kind in each channel."""
    counts_towards_limit: bool = True
    follows_player: bool = False
    """Whether it can be played from any channel, and not just the one where it began."""
    has_fixed_deadline: bool = False
    """Whether the deadline stands whatever happens, outages included."""
    shares_device: bool = False
    """Whether one member stands for both players, who take turns at that member's screen."""
    has_opponent: bool = False
    """Whether a second member plays, so that the game is kept when one deletes their data."""
    has_walkovers: bool = False
    """Whether resigning or running out of time makes a winner even before the first shot."""

    plays_unconfirmed_fleets: bool = False
    """Whether the battle starts with the fleets as they stand, once time for placing is up."""

    has_crew: bool = False
    """Whether nobody is seated, and anyone whom `admit` lets in may fire for side 0."""
    has_own_fleet: bool = True
    """Whether side 0 has a fleet to be fired at."""
    is_battle: bool = True
    """Whether both sides fire."""
    may_repeat_fleet: bool = False
    """Whether its player may have seen the fleet before, so that a win proves nothing."""
    is_in_series: bool = False
    """Whether its event may give its players another game after it."""
    managers_may_end: bool = True
    has_own_places: bool = False
    """Whether each side plays on a private panel, and is pinged in a place of its own."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            MODES[cls.name] = cls()

    # Starting

    def check_rules(self, rules: Rules) -> None:
        """Refuse rules that this kind of game cannot be played by."""
        if self.is_battle and rules.rule_set not in BATTLE_RULE_SETS:
            raise UnknownRules(phrase("Nobody fires back in Sonar. Pick another rule set."))

    def seats_for(self, member: Member) -> tuple[Seat, Seat]:
        return Seat(*member), Seat(ready=True)

    def make_way(self, running: Match, wanted: Match) -> Match | None:
        """Decide what becomes of a member's game in a channel when they ask for another like it.

        Return it, changed if need be, to carry on with it instead, or None to withdraw it. Raise
        `AlreadyPlaying` to leave the choice to the member.
        """
        raise AlreadyPlaying(running)

    async def take_early_fleet(self, context: Context, before: Match, after: Match) -> Match | None:
        """Store a fleet that is confirmed before there is an opponent. None has it just saved."""
        return None

    async def check_rematch(
        self, context: Context, match: Match, member: Member, place: Place
    ) -> None:
        """Refuse a rematch that may not be played. `place` is where the member asks for it."""

    # Seeing

    def side_of(self, match: Match, user_id: int) -> int:
        """The side of a member who is in the game."""
        return 0 if match.seats[0].user_id == user_id else 1

    def side_to_review(self, match: Match, own: int, asked: int | None) -> int:
        return own

    def is_open_to_spectators(self, match: Match) -> bool:
        """Whether those who watched it may review its players, once it is over."""
        return False

    def is_private(self, match: Match) -> bool:
        return match.private

    def has_public_board(self, match: Match) -> bool:
        return not self.is_private(match)

    def without_audience(self, match: Match, now: datetime) -> Match:
        """What the game becomes if its first board turns out to be visible to only one member."""
        return match

    def view_for(self, match: Match, side: int | None) -> View:
        """The grids as one side may see them, or with None, as anyone may."""
        if match.is_over and match.shots_fired:
            return match.game.final_view()
        if side is None:
            return match.game.spectator_view()
        if match.phase is Phase.BATTLE and self.fires_ahead(match):
            return ahead.player_view(match.game, match.ahead, side)
        return match.game.player_view(side)

    def fleets_to_export(self, side: int, *, is_over: bool, has_result: bool) -> tuple[int, ...]:
        """The sides whose fleets go into the data export of the member on `side`."""
        return (side, 1 - side) if has_result else (side,)

    async def is_still_hunted(self, connection: Connection, match: Match, now: datetime) -> bool:
        """Whether others can still hunt the fleet that this game's player fired at."""
        return False

    def fair_play(self, match: Match) -> FairPlay | None:
        return None

    # Playing

    def fires_ahead(self, match: Match) -> bool:
        """Whether its players can fire on without waiting for a turn. See `engine/ahead.py`."""
        return False

    async def admit(
        self, context: Context, match: Match, member: Member, place: Place | None
    ) -> None:
        """Refuse a member who may not act in a game. `place` is their channel, if any."""
        if member.id not in match.players:
            raise SomeoneElses

    async def check_shot(
        self, context: Context, match: Match, shooter: Member | None, squares: Sequence[Square]
    ) -> None:
        """Refuse a shot for a reason of the mode's own. The usual checks come after this."""

    async def reply(self, context: Context, match: Match) -> Game:
        """The game after any shots that the computer fires back."""
        return match.game

    async def record_shot(
        self,
        context: Context,
        connection: Connection,
        before: Match,
        after: Match,
        shooter: Member | None,
    ) -> None:
        """React to a turn's shots and their reply, in the transaction that stores them."""

    def may_move(self, game: Listing, to: Place) -> bool:
        """Whether a game whose channel has gone can carry on in this other one."""
        return False

    # Keeping time

    def timer(self, match: Match, now: datetime) -> Timer:
        """The timer for the step that begins now, such as a turn."""
        return timers.fresh(match.phase, None, now)

    def check_in_time(self, match: Match, now: datetime) -> None:
        """Raise if it is too late to fire. Usually a shot counts until the timeout is stored."""

    def warning(self, match: Match) -> timedelta | None:
        """How long before the deadline the awaited players are reminded, if at all."""
        return None

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        """How it ends when time runs out, and who wins.

        Nobody loses a `stranded` game, whose channel can no longer be played in.
        """
        if stranded:
            return Ending.VOIDED, None
        return Ending.TIMEOUT, 1 - match.side_to_fire

    def notice_for(self, match: Match, event: Notice) -> Notice | None:
        """The notice to send for something that has just happened, if the mode sends one."""
        return None

    def keeps_ping(self, match: Match) -> bool:
        return False

    # Ending

    async def record_result(self, context: Context, connection: Connection, match: Match) -> Match:
        """Count a game that has just been won, in the transaction that ends it."""
        return match

    async def feats(self, connection: Connection, match: Match) -> list[Feat]:
        """The feats, for medals, that only this mode has, in a game played to the last ship."""
        return []

    async def record_no_result(self, connection: Connection, match: Match) -> None:
        """React to a game that has just ended with no winner, in the transaction that ends it."""

    async def par(self, connection: Connection, match: Match) -> float | None:
        """The shots that Expert needs for this game's fleet, if that is on record."""
        return None


class OneAttempt(GameMode):
    """A mode in which nobody fires back. The member is side 0, and has no fleet."""

    counts_towards_limit = False
    follows_player = True
    has_own_fleet = False
    is_battle = False
    managers_may_end = False

    def is_private(self, match: Match) -> bool:
        return True

    def view_for(self, match: Match, side: int | None) -> View:
        """Show the fleet only to a player who has sunk it, since others may still be hunting it."""
        if side is not None and match.winner == side:
            return match.game.final_view()
        return match.game.spectator_view()

    def fleets_to_export(self, side: int, *, is_over: bool, has_result: bool) -> tuple[int, ...]:
        return (side,)

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        return Ending.EXPIRED, None


class Unranked(OneAttempt):
    """A go at a fleet that counts in no table, and so allows hints. It lapses after a day idle."""

    actions = frozenset({PlayerAction.FIRE, PlayerAction.HINT})
    refusals = MappingProxyType(
        {
            PlayerAction.SEE_FLEET: phrase("You have no fleet in this game: nobody fires back."),
            PlayerAction.RESIGN: phrase("This game needs no resigning. Leave it, or resume it."),
        }
    )
    counts_towards_limit = True


_DAMAGED = GameMode()


def find_mode(name: str) -> GameMode:
    """The mode with this name. An unknown name, from a damaged row, gets one that allows nothing.

    Such a game blocks none of its player's other games.
    """
    return MODES.get(name, _DAMAGED)


def modes_where(holds: Callable[[GameMode], bool]) -> list[str]:
    """The names of the modes of which something is true, for a query to pick games by."""
    return [name for name, mode in MODES.items() if holds(mode)]


def duel_modes() -> list[str]:
    """The names of the modes in which two members play each other."""
    return modes_where(lambda mode: mode.has_opponent)
