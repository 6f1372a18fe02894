"""How a duel is shown, from the challenge to the rematch, and the pings that it sends."""

from discord import ButtonStyle

from renderers import Picture, Side, duel_picture
from seabattle.features.duel import DUEL
from seabattle.language import _
from seabattle.model import Listing, Notice, Pace, Phase
from seabattle.play.session import Session

from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.names import escape_name
from ...screens.screen import Button, Screen, in_rows
from ...screens.wording import relative, small
from ...words.duel import DuelWords
from ...words.terms import COLOURS, dotted, lines, rules_text
from ..play.keypad import button, open_board, play
from ..play.presenter import Presenter
from . import challenges

_OWN_SIDE = 2
"""In a review's button: neither side in particular, so that each reader gets their own."""


class DuelPresenter(Presenter, DuelWords, mode=DUEL):
    @classmethod
    def listed(cls, game: Listing) -> str:
        if game.player_1 is None:
            return _("{name}'s open challenge", name=escape_name(game.name_0))
        return super().listed(game)

    @property
    def lateness_loses(self) -> bool:
        """True if running out of time may be a loss. Whether anyone has fired ahead is secret."""
        view = self.view
        return view.shots_fired > 0 or (view.fires_ahead and view.phase is Phase.BATTLE)

    def prompt(self) -> str:
        if self.view.is_ahead:
            return self.ahead_text()
        return dotted(super().prompt(), f"⏳ {relative(self.view.timer.deadline)}")

    def setup_heading(self) -> str:
        return dotted(super().setup_heading(), f"⏳ {relative(self.view.timer.deadline)}")

    def picture(self, sides: tuple[Side, Side], target: int) -> Picture:
        if self.view.side is None:
            return duel_picture(self.view.board, sides)
        return super().picture(sides, target)

    def before_battle(self) -> Screen:
        return self._offer() if self.view.phase is Phase.OFFERED else self._waiting_for_fleets()

    def result(self) -> str:
        """Return the result, with any offer of a rematch in place of its figures."""
        verdict, *others = super().result().split("\n")
        offer = self._rematch_offer()
        return lines(verdict, *others[bool(offer) :], offer)

    async def offer_rematch(self, request: Request, session: Session) -> None:
        await challenges.offer_rematch(request, session)

    def notice(self) -> Screen | None:
        view = self.view
        if view.notice is Notice.RESULT:
            players, pinged = self._address(self.called_sides(), ping=view.pace is Pace.DAILY)
            rows = in_rows(self.replay_buttons())
            return Screen(f"{players}: {self.verdict()}", rows, ping_users=pinged)
        if not (called := self.called_sides()):
            return None
        players, pinged = self._address(called)
        if not pinged and view.notice in (Notice.TURN, Notice.REMATCH, Notice.ACCEPTED):
            return None
        text = self._ping_text(players, self.name(1 - called[0]) if len(called) == 1 else None)
        return Screen(text, [[play(view)]], ping_users=pinged)

    def called_sides(self) -> tuple[int, ...]:
        """The sides that `view.notice` is for."""
        view = self.view
        if view.notice is Notice.RESULT:
            present = view.ended_by if view.fires_ahead else None
            return tuple(side for side in (0, 1) if side != present)
        if view.notice is Notice.REMATCH and view.rematch_side is not None:
            return (1 - view.rematch_side,)
        if view.notice is None or not view.awaited:
            return ()
        if view.notice is Notice.ACCEPTED:
            return (0,)
        return (0, 1) if view.notice in (Notice.MOVED, Notice.BEGUN) else view.awaited

    def replay_buttons(self) -> list[Button]:
        """Replay, for a player who fired ahead and so did not see the game being played out."""
        view = self.view
        if not (view.fires_ahead and view.winner is not None and all(map(view.shots_by, (0, 1)))):
            return []
        return [Button(_("Replay"), Control("review-page", view.id, _OWN_SIDE, "replay"))]

    def _ping_text(self, players: str, opponent: str | None) -> str:
        """The text of a ping. `opponent` is None when the ping is to both players."""
        view = self.view
        names = {"players": players, "opponent": opponent, "when": relative(view.timer.deadline)}
        if view.notice is Notice.REMATCH:
            return _("{players}, **{opponent}** wants a rematch. The offer ends {when}.", **names)
        if view.notice is Notice.MOVED:
            call = _("{players}, your duel has moved here, with a fresh turn.", **names)
        elif view.notice is Notice.ACCEPTED:
            call = _("{players}, **{opponent}** has accepted your challenge.", **names)
        elif view.notice is Notice.BEGUN:
            call = _("{players}, your duel begins here.", **names)
        elif view.phase is Phase.BATTLE:
            call = _("{players}, it's your turn in Sea Battle against **{opponent}**.", **names)
        elif opponent:
            call = _("{players}, place your fleet in Sea Battle against **{opponent}**.", **names)
        else:
            call = _("{players}, place your fleet in Sea Battle.", **names)
        return self.with_deadline(call)

    def with_deadline(self, call: str) -> str:
        """Add to a ping when its time runs out, and in a reminder, what happens then."""
        names = {"when": relative(self.view.timer.deadline)}
        if self.view.notice is not Notice.REMINDER:
            return f"{call} {_('Time runs out {when}.', **names)}"
        if self.lateness_loses:
            return f"⏰ {call} {_('Time runs out {when}, and then you forfeit.', **names)}"
        return f"⏰ {call} {_('Time runs out {when}, and then the game is called off.', **names)}"

    def _no_pings(self) -> str | None:
        if self.view.place.has_bot:
            return None
        return _(
            "I can't post here by myself, so there will be no pings once the board has gone "
            "untapped for 15 minutes. Watch its deadlines."
        )

    def _offer(self) -> Screen:
        view, (whom, pinged) = self.view, self._address((1,))
        if self.is_open:
            call = _("**{name}** challenges anyone to Sea Battle!", name=self.name(0))
        else:
            call = _("**{name}** challenges {whom} to Sea Battle!", name=self.name(0), whom=whom)
        text = lines(
            f"⚓ {call}",
            rules_text(view.rules, every_option=True),
            dotted(self.time_a_turn(), *self.details()),
            small(_("This challenge expires {when}.", when=relative(view.timer.deadline))),
            small(_("Nobody waits: each player can fire on without the other."))
            if view.fires_ahead
            else None,
            small(self._no_pings()),
        )
        return Screen(text, [self.buttons()], ping_users=[] if view.message_id else pinged)

    def _waiting_for_fleets(self) -> Screen:
        view = self.view
        states = [
            _("{colour} {name}: ready ✅", colour=COLOURS[side], name=self.name(side))
            if seat.ready
            else _("{colour} {name}: placing…", colour=COLOURS[side], name=self.name(side))
            for side, seat in enumerate(view.seats)
        ]
        prompt = dotted(_("Tap **My fleet** to place yours"), f"⏳ {relative(view.timer.deadline)}")
        # It has seen 0 shots, as the battle's first button has, so the phase tells them apart.
        buttons = [
            button(view, _("My fleet"), "fleet", Phase.SETUP, ButtonStyle.primary),
            *open_board(view),
            *self.buttons(),
        ]
        return Screen(lines(small(self.heading()), "  ".join(states), prompt), [buttons])

    def _address(self, sides: tuple[int, ...], *, ping: bool = True) -> tuple[str, list[int]]:
        """These sides' names, as mentions for those who take pings, and the ids to ping."""
        names, pinged = [], []
        for side in sides:
            seat = self.view.seats[side]
            if ping and seat.user_id and seat.preferences.pings:
                names.append(f"<@{seat.user_id}>")
                pinged.append(seat.user_id)
            else:
                names.append(f"**{self.name(side)}**")
        both = len(names) > 1
        return _("{one} and {other}", one=names[0], other=names[1]) if both else names[0], pinged

    def _rematch_offer(self) -> str | None:
        view = self.view
        if view.rematch_side is None:
            return None
        if view.rematch_id:
            return _("Rematch agreed.")
        return _(
            "**{name} wants a rematch** · ⏳ {when}",
            name=self.name(view.rematch_side),
            when=relative(view.timer.deadline),
        )
