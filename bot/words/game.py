"""A game in words: who is playing, what has just happened, how it ended, and what comes next."""

from collections.abc import Sequence
from datetime import datetime

from renderers import Side, describe_chart, describe_shot
from renderers.drawing.lettering import can_draw
from renderers.words import describe_crossed_off, shots_text
from seabattle.engine import Level, Outcome, RuleSet, Shot, rules_for
from seabattle.features.sonar.practice import is_new_to_sonar
from seabattle.language import _, ngettext, pgettext, phrase
from seabattle.model import ANONYMOUS, Ending, MatchView, NewGame, Phase, PlayerAction
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from .career import gain_text, short_gain_text
from .offers import FrontEnd, Offer, Question, Shortcut, Tone
from .terms import COLOURS, bold, dotted, duration, hints_text, lines, rules_text, sonar_lesson

_MOST_SHOTS_NAMED = 10
_NO_RESULT = {
    Ending.RESIGNED: phrase("Called off before the first shot. No result is counted."),
    Ending.TIMEOUT: phrase("Time ran out before the first shot, so this game is void."),
    Ending.DECLINED: phrase("Challenge declined."),
    Ending.WITHDRAWN: phrase("This game was withdrawn."),
    Ending.EXPIRED: phrase("Time ran out."),
    Ending.VOIDED: phrase("This game is void: nobody loses."),
}


class GameWords:
    """What is said and offered about one view of a game. Each mode's subclass has what differs."""

    def __init_subclass__(cls, mode: str | None = None) -> None:
        if mode:
            WORDS[mode] = cls

    def __init__(self, view: MatchView, next_game_id: int | None = None) -> None:
        """`next_game_id` is the viewer's next game in this one's event, if they have one."""
        self.view = view
        self.next_game_id = next_game_id or view.rematch_id
        self.standing: Sequence[str] = ()
        """Where a finished game places its player among others. `load_result` fills it in."""
        self.par: int | None = None
        """The shots that this fleet should take, if it has a par. `load_details` fills it in."""
        self.lesson: str | None = None
        """How Sonar works, for a member who has never finished one. `load_details` fills it in."""
        self.next_fleet_at: datetime | None = None
        """When there is another fleet like this one. `load_result` fills it in."""

    async def load_details(self, context: Context) -> None:
        """Look up whatever else a game's words need at any stage, such as its par."""

    async def load_result(self, context: Context, session: Session) -> None:
        """Look up whatever else a finished game's words and offers need, for one of its players."""

    async def load_while_offered(self, context: Context) -> None:
        """Look up whatever else a game's offers need while it waits for its second player."""

    async def load_for_spectator(self, context: Context) -> None:
        """Look up whatever else a finished game's offers need, for someone who is watching."""

    # Naming the game and its players

    @staticmethod
    def escape(name: str) -> str:
        """Make a member's name safe to show. Plain text needs nothing, and markdown does."""
        return name

    def title(self) -> str:
        return _("**{one}** vs **{other}**", one=self.name(0), other=self.name(1))

    def details(self) -> list[str]:
        """List what the heading says after the rules, such as the level."""
        return []

    def heading(self) -> str:
        return dotted(self.title(), self.subtitle())

    def subtitle(self) -> str:
        return dotted(rules_text(self.view.rules), *self.details())

    def raw_name(self, side: int) -> str:
        seat = self.view.seats[side]
        return _("A former player") if seat.user_id == ANONYMOUS else seat.name

    def name(self, side: int) -> str:
        """A side's name, escaped so that it is safe to put in a message."""
        return self.escape(self.raw_name(side))

    def public_side(self, side: int) -> Side:
        """Label a side with its player's name, or its colour if the font can't draw that name."""
        name = self.raw_name(side)
        colour = (_("BLUE FLEET"), _("ORANGE FLEET"))[side]
        return Side(
            name.upper() if can_draw(name.upper()) else colour, _("{name}'s fleet", name=name)
        )

    def sides(self, viewer: int | None = None) -> tuple[Side, Side]:
        """How pictures label the two fleets, for anyone or for one player's own eyes."""
        if viewer is None:
            return self.public_side(0), self.public_side(1)
        own, enemy = (
            Side(_("YOUR FLEET"), _("Your fleet")),
            Side(_("ENEMY FLEET"), _("Enemy fleet"), self.public_side(1 - viewer).face),
        )
        return (own, enemy) if viewer == 0 else (enemy, own)

    # The position

    @property
    def text_modes(self) -> list[bool]:
        """For each member who reads this view, whether they want words in place of pictures."""
        view = self.view
        seats = view.seats if view.side is None else [view.seats[view.side]]
        return [seat.preferences.text_mode for seat in seats if seat.user_id is not None]

    @property
    def wants_text(self) -> bool:
        return any(self.text_modes)

    @property
    def wants_picture(self) -> bool:
        return not all(self.text_modes)

    def latest_shots(self) -> str:
        """Each side's latest turn in words, the older one first."""
        board = self.view.board
        last = board.moves[-1].side if board.moves else 0
        volleys = ((side, board.latest_volley(side)) for side in (1 - last, last))
        return lines(*(self._volley(side, volley) for side, volley in volleys if volley))

    def news(self) -> str:
        """Sum up each side's latest turn in one line, or give it in full in text mode."""
        if self.wants_text:
            return self.latest_shots()
        board = self.view.board
        turns = ((side, self.turn_summary(side)) for side in (0, 1))
        return "  ".join(
            f"{'' if board.is_hunt else COLOURS[side]} {told}".strip()
            for side, told in turns
            if told
        )

    def fired_at(self, side: int, shots: str) -> str:
        told = _("{name} fired at {shots}.", name=self.name(side), shots=shots)
        return f"{COLOURS[side]} {told}"

    def read_out(self, sides: tuple[Side, Side], first: int) -> str:
        """Describe both grids in words, starting with the side `first`."""
        board = self.view.board
        order = (1,) if board.is_hunt else (first, 1 - first)
        charts = (
            describe_chart(board.charts[side], self.escape(sides[side].name)) for side in order
        )
        return "\n" + "\n\n".join(charts)

    def status(self) -> str:
        """Describe the whole game in words, for the Status button."""
        view = self.view
        sides = self.sides(None if view.is_over else view.side)
        return lines(
            self.heading(),
            self.stage(),
            self.verdict() if view.is_over else None,
            self.latest_shots(),
            self.read_out(sides, 1 - (view.side or 0)),
        )

    def stage(self) -> str:
        """Say what stage the game is at, or whose turn it is."""
        view = self.view
        if view.is_over:
            return _("This game is over.")
        if view.started_at is None:
            return _("Fleets are being placed.")
        if view.side is None:
            return _("**{name} to fire**.", name=self.name(view.side_to_fire))
        if view.side_to_fire == view.side:
            return _("It is your turn.")
        return _("It is your opponent's turn.")

    def instruction(self) -> str:
        """What the viewer should do now, or is waiting for, on a board that they can touch."""
        view = self.view
        is_awaited = view.side in view.awaited
        if view.is_over:
            return ""
        if view.side is not None and view.is_placing(view.side):
            return _("Drag a ship to move it, and tap it to turn it.")
        if view.phase is Phase.SETUP:
            return self.stage() if view.side is None else self.fleet_is_ready()
        if not is_awaited:
            return _("**{name} to fire**.", name=self.name(view.side_to_fire))
        if view.rules.salvo:
            return self.how_to_pick()
        if view.is_mid_turn and not view.board.is_hunt:
            return _("A hit keeps the turn: fire again!")
        return self.stage() if view.shots_by(view.own_side) else _("Tap a square to fire.")

    def remarks(self) -> list[str]:
        """The set phrases to show, each with its speaker's name."""
        return []

    def spectator_instruction(self) -> str:
        """What someone who is only watching is told, so that they do not wait for a turn."""
        return "" if self.view.is_over else dotted(f"👀 {_('Watching')}", self.instruction())

    def fleet_is_ready(self) -> str:
        return _("Your fleet is ready. Waiting for your opponent's.")

    def how_to_pick(self) -> str:
        return ngettext(
            "🎯 Pick {count} square, then **Fire salvo**.",
            "🎯 Pick {count} squares, then **Fire salvo**.",
            self.view.shots_due,
        )

    def handover(self) -> tuple[str, Offer]:
        """What a shared device says between turns, and the offer that shows the next player."""
        name = self.name(side := self.view.awaited[0])
        uncover = self.offer("uncover", _("I'm {name}", name=name), Tone.STRONG, side=side)
        return _("Pass the device to {name}", name=name), uncover

    def turn_summary(self, side: int) -> str | None:
        """Sum up a side's latest turn: its sinkings, or else its hits, or else its misses."""
        volley = self.view.board.latest_volley(side)
        if not self.view.rules.salvo and self.view.seats[side].user_id is not None:
            volley = volley[-1:]  # A member's earlier shots were shown one by one.
        if wrecks := [describe_shot(shot) for shot in volley if shot.sunk]:
            return f"💥 **{', '.join(wrecks)}!**"
        if hits := [shot.square.translated() for shot in volley if shot.outcome is Outcome.HIT]:
            return f"🔥 **{_('{square}: hit', square=' '.join(hits))}!**"
        misses = " ".join(shot.square.translated() for shot in volley)
        return _("{square}: miss", square=misses) if misses else None

    def _volley(self, side: int, volley: tuple[Shot, ...]) -> str:
        shots = ["…"] * (len(volley) > _MOST_SHOTS_NAMED) + [
            bold(describe_shot(shot)) if shot.sunk else describe_shot(shot)
            for shot in volley[-_MOST_SHOTS_NAMED:]
        ]
        told, chart = self.fired_at(side, ", ".join(shots)), self.view.board.target_of(side)
        wrecks = [shot.sunk for shot in volley if shot.sunk]
        if wrecks and chart.afloat and self.wants_text:
            near = (wreck.surroundings(chart.rules.size) for wreck in wrecks)
            if crossed_off := chart.crossed_off & frozenset().union(*near):
                return f"{told} {describe_crossed_off(crossed_off)}"
        return told

    # The ending

    def verdict(self) -> str:
        """Say who won, or why nobody did."""
        view = self.view
        if view.winner is None:
            return _NO_RESULT[view.ending or Ending.VOIDED].translated()
        names = {"winner": self.name(view.winner), "loser": self.name(1 - view.winner)}
        if view.ending is Ending.RESIGNED:
            return _("🏆 **{winner} wins!** {loser} resigned.", **names)
        if view.ending is Ending.TIMEOUT:
            return _("🏆 **{winner} wins!** {loser} ran out of time.", **names)
        return _("🏆 **{winner} wins!**", winner=names["winner"])

    def figures(self) -> list[str]:
        """A finished game's figures: the winner's shots, and the time that it took."""
        view, winner = self.view, self.view.winner or 0
        shots = shots_text(view.shots_by(winner))
        # Translators: a player's name, and how many shots they fired.
        return [_("{name}: {shots}", name=self.name(winner), shots=shots), duration(view.seconds)]

    def outcome(self) -> str:
        """Return the verdict, and under it the figures of a game that was won."""
        figures = None if self.view.winner is None else dotted(*self.figures())
        return lines(self.verdict(), figures, self.aftermath())

    def aftermath(self) -> str | None:
        """What the result changes, such as ratings."""
        return None

    def own_outcome(self) -> str:
        """The outcome as it is told to one player: a headline, and then how it came about."""
        view = self.view
        if view.winner is None or view.shares_device:
            return self.outcome()
        if view.winner == view.side:
            return lines(_("You win!"), self._how_won(), self.aftermath())
        return lines(_("You lost"), self._how_lost(), self.aftermath())

    def _how_won(self) -> str:
        view = self.view
        loser = self.name(1 - view.own_side)
        if view.ending is Ending.RESIGNED:
            return _("{name} resigned.", name=loser)
        if view.ending is Ending.TIMEOUT:
            return _("{name} ran out of time.", name=loser)
        return ngettext(
            "You sank the whole fleet, with {count} ship of yours still afloat.",
            "You sank the whole fleet, with {count} ships of yours still afloat.",
            len(view.board.charts[view.own_side].afloat),
        )

    def _how_lost(self) -> str:
        view = self.view
        if view.ending is Ending.RESIGNED:
            return _("You resigned.")
        if view.ending is Ending.TIMEOUT:
            return _("You ran out of time.")
        target = view.board.target_of(view.own_side)
        return ngettext(
            "Your fleet is sunk. You were {count} hit from winning.",
            "Your fleet is sunk. You were {count} hits from winning.",
            sum(kind.length for kind in target.afloat) - len(target.open_hits),
        )

    def tally(self) -> dict[str, str]:
        """A player's figures, by label. A game that was cut short has none."""
        view = self.view
        if view.shares_device or view.ending not in (None, Ending.SUNK):
            return {}
        target = view.board.target_of(view.own_side)
        figures = {_("Shots"): str(len(target.shots))}
        if self.par is not None:
            # Translators: as in golf, the number of shots that a good player needs.
            figures[_("Par")] = str(self.par)
        figures[_("Misses")] = str(len(target.misses))
        if view.is_over:
            figures[_("Time")] = duration(view.seconds)
        return figures

    def career_line(self) -> str:
        """What a finished game added to the career of each player whose gain this view has."""
        gains = {side: seat.career for side, seat in enumerate(self.view.seats) if seat.career}
        if self.view.side is None and len(self.view.players) > 1:
            return "  ".join(
                f"{COLOURS[side]} {short_gain_text(one)}" for side, one in gains.items()
            )
        return "".join(f"🎖️ {gain_text(one)}" for one in gains.values())

    # What to offer

    def offers(self) -> list[Offer]:
        """What a player can do now, besides placing ships and choosing squares.

        For the public view, it is what any of the players can do.
        """
        if not self.view.is_over:
            return self.playing_offers()
        return self.ending_offers() if self.view.shots_fired else self.called_off_offers()

    def spectator_offers(self) -> list[Offer]:
        """What someone who is only watching can do."""
        return []

    def playing_offers(self) -> list[Offer]:
        view, offers = self.view, []
        if view.phase is Phase.BATTLE:
            if PlayerAction.HINT in view.actions:
                offers.append(self.offer("hint", _("Hint")))
            # The page has a box that does both of these.
            offers += [
                self.offer("type", pgettext("write on the keyboard", "Type")).only(
                    FrontEnd.DISCORD
                ),
                self.offer("status", _("Status")).only(FrontEnd.DISCORD),
            ]
        if PlayerAction.RESIGN in view.actions:
            # Setup has seen 0 shots, as the battle's first turn has, so the phase tells them apart.
            phase = {"phase": view.phase} if view.phase is Phase.SETUP else {}
            question, resign = self.resign_question(), self.offer("resign", _("Resign"), **phase)
            resign = resign._replace(warning=f"{question.text} {question.cost}")
            if view.shots_fired or view.event_id:
                offers.append(resign)
            else:
                cancel = resign._replace(label=_("Cancel game"), warning="")
                offers += [resign.only(FrontEnd.DISCORD), cancel.only(FrontEnd.PAGE)]
        return offers

    def ending_offers(self) -> list[Offer]:
        """What follows a game in which shots were fired."""
        return [*self.rematch_offers(), *self.review_offers()]

    def called_off_offers(self) -> list[Offer]:
        """What follows a game that ended before its first shot."""
        again = [offer.only(FrontEnd.PAGE) for offer in self.rematch_offers()]
        return [Shortcut.COMPUTER.offer(Tone.MAIN), *again]

    def rematch_offers(self) -> list[Offer]:
        if self.view.actions.isdisjoint({PlayerAction.START_ALONE, PlayerAction.OFFER_REMATCH}):
            return []
        return [self.offer("rematch", _("Rematch"), Tone.MAIN)]

    def next_game_offers(self) -> list[Offer]:
        """The way to the viewer's next game. In Discord, their panel moves on by itself."""
        if self.next_game_id is None:
            return []
        return [
            Offer("play", _("Next game"), {"game": self.next_game_id}, Tone.MAIN, FrontEnd.PAGE)
        ]

    def review_offers(self) -> list[Offer]:
        """Review, if everyone who is offered it has shots to go over.

        A public board keeps it for a fleet sunk without reply: the loser gets the winner's review.
        """
        view = self.view
        readers = [side for side, seat in enumerate(view.seats) if seat.user_id]
        if view.side is not None:
            readers = [view.side]
        elif view.ending is Ending.SUNK and view.winner in readers:
            readers = [view.winner]
        is_ready = readers and all(map(self.has_review, readers))
        return [self.offer("review", _("Review"))] if is_ready else []

    def has_review(self, side: int) -> bool:
        return self.view.winner is not None and self.view.shots_by(side) > 0

    def share_offer(self, *, is_done: bool) -> Offer:
        return self.offer("share", _("Share"), Tone.STRONG)._replace(is_done=is_done)

    async def shared_text(self, context: Context, name: str) -> str:
        """A win as Share tells it, naming no square. `name` is the member's where they share it."""
        raise NotImplementedError

    def offer(self, verb: str, label: str, tone: Tone = Tone.PLAIN, /, **more: int | str) -> Offer:
        """Return an offer about this game. It names the shots seen, so a stale tap is noticed."""
        return Offer(
            verb, label, {"game": self.view.id, "seen": self.view.shots_fired, **more}, tone
        )

    # Giving up

    def resign_question(self) -> Question:
        yes = self.offer("resign-yes", _("Yes, resign"), Tone.DANGER)
        return self._question("", _("Resign this game?"), yes)

    def restart_question(self, wanted: NewGame) -> Question:
        """Ask whether to resign this game, which is in the way of the one that is wanted."""
        label = _("Yes, resign and start")
        yes = self.offer("restart", label, Tone.DANGER, wanted=format_new_game(wanted))
        return self._question(self.why_in_the_way(), _("Resign it and start a new one?"), yes)

    def _question(self, reason: str, text: str, yes: Offer) -> Question:
        no = self.offer("resign-no", _("Keep playing"))
        return Question(reason, text, self.cost_of_resigning(), yes, no)

    def why_in_the_way(self) -> str:
        """The sentence that says why this game stops another starting here."""
        view = self.view
        if view.started_at is None and view.seats[view.own_side].draft:
            return _("You have placed a fleet for this game.")
        return _("You have this game in this channel.")

    def cost_of_resigning(self) -> str:
        if self.view.shots_fired:
            return _("It counts as a loss.")
        return _("No shot has been fired yet, so it won't count as a loss.")


WORDS: dict[str, type[GameWords]] = {}
"""Each mode's words. A subclass adds itself when it is declared with `mode=`."""


def words_for(view: MatchView, next_game_id: int | None = None) -> GameWords:
    """Return a game's words as plain text. A `Presenter` says the same in Discord's markup."""
    return WORDS[view.mode](view, next_game_id)


class OneAttemptWords(GameWords):
    """The words for a go at a fleet that does not fire back."""

    async def load_details(self, context: Context) -> None:
        view = self.view
        is_opening = view.rules.shows_counts and not (view.shots_fired or view.is_over)
        if is_opening and await is_new_to_sonar(context, view.players[0]):
            self.lesson = sonar_lesson()

    def sides(self, viewer: int | None = None) -> tuple[Side, Side]:
        fleet = Side(_("HIDDEN FLEET"), _("The hidden fleet"))
        return fleet, fleet

    def instruction(self) -> str:
        if self.view.shots_fired and self.view.side is not None and not self.view.is_over:
            return self.goal()
        return self.lesson or super().instruction()

    def goal(self) -> str:
        if self.view.rules.shows_counts:
            return _("Work it out from the counts, and try not to miss.")
        if self.view.rules.touching:
            return _("Fewest shots wins. Ships may touch.")
        return _("Fewest shots wins. Ships never touch.")

    def fired_at(self, side: int, shots: str) -> str:
        return _("You fired at {shots}.", shots=shots)

    def verdict(self) -> str:
        if self.view.winner is None:
            return self.out_of_time()
        return ngettext(
            "All sunk in {count} shot.", "All sunk in {count} shots.", self.view.shots_fired
        )

    def own_outcome(self) -> str:
        return self.outcome() if self.view.winner is None else _("You sank them all!")

    def out_of_time(self) -> str:
        return _("Time ran out.")

    def figures(self) -> list[str]:
        return [duration(self.view.seconds)]


class UnrankedWords(OneAttemptWords):
    """The words for a go that counts in no table, and allows hints."""

    def details(self) -> list[str]:
        return [hints_text(self.view.hints)] if self.view.hints else []

    def ending_offers(self) -> list[Offer]:
        return [*self.called_off_offers(), *self.review_offers()]


def play_offer(game_id: int) -> Offer:
    """The offer to show a player their board, at any stage of the game."""
    return Offer("play", _("Play"), {"game": game_id}, Tone.MAIN)


def format_new_game(game: NewGame) -> str:
    """Write a game that is yet to be started as an offer's argument."""
    rules = game.rules
    parts = (rules.rule_set, game.level or "", int(rules.touching), int(rules.extra_shot))
    return ".".join(map(str, (*parts, game.mode, int(rules.salvo), int(game.private))))


def parse_new_game(text: str) -> NewGame:
    """Read what `format_new_game` wrote, or raise `ValueError`.

    Buttons from the first release lack the last three parts, and mean a public computer game.
    """
    rule_set, level, touching, extra_shot, *rest = text.split(".")
    mode, salvo, private = [*rest, *("computer", "0", "0")[len(rest) :]]
    rules = rules_for(RuleSet(rule_set), touching == "1", extra_shot == "1", salvo == "1")
    return NewGame(mode, rules, Level(level) if level else None, private == "1")
