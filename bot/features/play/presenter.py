"""Which screen shows a game at each stage, and how it reaches the player.

These defaults suit a game on a public board. Each mode's presenter changes what differs.
"""

from dataclasses import replace

from renderers import Picture, Side, battle_picture, result_picture
from renderers.words import describe_picks, shots_text
from seabattle.engine import Square
from seabattle.language import _, ngettext
from seabattle.model import Ending, Listing, MatchView, Phase
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.names import escape_name
from ...screens.offers import buttons_for
from ...screens.screen import Button, Screen, in_rows
from ...screens.wording import relative, small, why_private
from ...words.game import GameWords
from ...words.terms import COLOURS, dotted, lines
from . import keypad
from .setup_panel import setup_panel
from .typed_squares import read_squares


class Presenter(GameWords):
    """Lays out a game's words and offers as Discord's screens."""

    def __init_subclass__(cls, mode: str | None = None) -> None:
        if mode:
            PRESENTERS[mode] = cls

    escape = staticmethod(escape_name)

    @classmethod
    def listed(cls, game: Listing) -> str:
        """A game's name in a list. It needs only a listing, so it works for an unreadable game."""
        return _("{one} vs {other}", one=escape_name(game.name_0), other=escape_name(game.name_1))

    # Screens

    def board(self) -> Screen:
        """The board at any stage. It uses only the view, so a public view gives a public screen."""
        if self.view.phase is Phase.BATTLE:
            return self.battle()
        if not self.view.is_over:
            return self.before_battle()
        return self.finished() if self.view.shots_fired else self.called_off()

    def before_battle(self) -> Screen:
        return self.setup_panel()

    def setup_panel(
        self, selected: int | None = None, warning: str | None = None, asks_row: bool = False
    ) -> Screen:
        return setup_panel(self.view, self.setup_heading(), selected, warning, asks_row=asks_row)

    def battle(self) -> Screen:
        """The board in battle, or a player's own panel: three short lines, a picture and keys."""
        view, sides = self.view, self.sides(self.view.side)
        target = 1 - (view.side_to_fire if view.side is None else view.side)
        text = lines(
            small(self.heading()),
            self.news() or self.how_to_fire(),
            f"{COLOURS[view.side_to_fire]} {self.prompt()}",
            *self.remarks(),
            self.read_out(sides, target) if self.wants_text else None,
        )
        return Screen(
            text, keypad.columns(view), [self.picture(sides, target)] if self.wants_picture else []
        )

    def picture(self, sides: tuple[Side, Side], target: int) -> Picture:
        return battle_picture(self.view.board, sides, target, self.view.visible_picks)

    def finished(self) -> Screen:
        view, sides = self.view, self.sides()
        text = lines(
            small(self.heading()),
            self.latest_shots() if self.wants_text else None,
            self.result(),
            small(self.career_line()),
            *self.remarks(),
            self.read_out(sides, 1) if self.wants_text else None,
        )
        files = [result_picture(view.board, sides, view.winner)] if self.wants_picture else []
        return Screen(text, in_rows(self.buttons()), files)

    def called_off(self) -> Screen:
        return Screen(lines(self.heading(), self.outcome()), [self.buttons()])

    def fleet_panel(self) -> Screen:
        """A player's own ships drawn large, with the enemy's shots, and no keys to fire."""
        view, side = self.view, self.view.own_side
        text = lines(
            small(self.heading()),
            self.fleet_is_ready() if view.started_at is None else self.news(),
            self.read_out(self.sides(side), side) if self.wants_text else None,
        )
        files = [battle_picture(view.board, self.sides(side), side)] if self.wants_picture else []
        refresh = keypad.button(view, _("Refresh"), "refresh")
        return Screen(text, [[*keypad.open_board(view), refresh]], files)

    def kept_private(self, board_link: str | None) -> Screen:
        """Return the screen that replaces a public board if only one member was shown it."""
        why = why_private()
        if self.view.is_private:
            board = self.board()
            return replace(board, text=lines(why, _("So this game is private."), board.text))
        if board_link:
            way_out = _("Your game carries on at [its board]({link}).", link=board_link)
        elif self.view.is_over:
            way_out = _("Nobody else could see this, so it is called off. Try another channel.")
        else:
            way_out = _("Your game is kept. Your opponent can put its board up with **Play**.")
        return Screen(lines(self.heading(), why, way_out))

    async def shared_result(self, context: Context, name: str) -> Screen:
        """What Share posts, in a mode that has that button."""
        raise NotImplementedError

    def notice(self) -> Screen | None:
        """The ping for `view.notice`, or None if there is nobody to tell."""
        return None

    def private_notice(self, side: int) -> Screen | None:
        """Like `notice`, for one side of a game in which each is pinged in a place of its own."""
        return None

    # Parts of screens

    def setup_heading(self) -> str:
        return lines(small(self.heading()), _("**Place your fleet**"))

    def stage(self) -> str:
        if self.view.ended_at:
            return _("This game is over. It ended {when}.", when=relative(self.view.ended_at))
        return super().stage()

    def result(self) -> str:
        """The outcome, with a win as a headline."""
        return f"### {self.outcome()}" if self.view.ending is Ending.SUNK else self.outcome()

    def prompt(self) -> str:
        view, name = self.view, self.name(self.view.side_to_fire)
        if view.is_mid_turn and view.rules.extra_shot:
            return _("**{name} to fire** again!", name=name)
        call = _("**{name} to fire**", name=name)
        if not view.rules.salvo:
            return call
        picks = " ".join(map(Square.translated, view.visible_picks))
        if self.wants_text and picks:
            return dotted(call, describe_picks(view.visible_picks, view.shots_due))
        count = (
            f"{len(view.visible_picks)}/{view.shots_due} {picks}"
            if picks
            else shots_text(view.shots_due)
        )
        return dotted(call, f"🎯 {count}")

    def how_to_fire(self) -> str:
        return self.how_to_pick() if self.view.rules.salvo else _("Tap a column, then a square.")

    def _why_fewer_shots(self) -> str | None:
        view = self.view
        ships = len(view.board.charts[view.side_to_fire].afloat)
        if view.phase is not Phase.BATTLE or not view.rules.salvo or view.shots_due >= ships:
            return None
        if view.shots_fired == 0:
            return _("The game's first salvo is short, so that firing first is no advantage.")
        return ngettext(
            "Only {count} square is left to try, so the salvo is short.",
            "Only {count} squares are left to try, so the salvo is short.",
            view.shots_due,
        )

    def footnotes(self) -> list[str]:
        """The small print that Status adds."""
        return list(filter(None, [self._why_fewer_shots()]))

    def buttons(self) -> list[Button]:
        """The buttons for what the game offers now."""
        return [*buttons_for(self.offers()), *keypad.more(self.view)]

    # Showing

    async def show_board(self, request: Request, session: Session, *, in_place: bool) -> None:
        """Show the board on the clicked message, or as a new one that replaces the old.

        A player who has fired ahead gets their panel, and the public board is left alone.
        """
        boards = request.app.boards
        if self.view.has_public_board and not self.view.board.shots_ahead:
            await (boards.update if in_place else boards.post)(request.reply, session)
        elif self.view.is_private:
            screen = await self.private_board(request.context, session)
            show = boards.update_private if in_place else boards.post_private
            await show(request.reply, session, screen)
        else:
            await request.app.panels.open(request.reply, session)

    async def private_board(self, context: Context, session: Session) -> Screen:
        if self.view.is_over:
            await self.load_result(context, session)
        await self.load_details(context)
        return await context.turn_workers.run(self.board)

    async def panel(self, context: Context, session: Session) -> Screen:
        """The player's private message: their setup panel, or their ships and the keys to fire."""
        view = self.view
        if view.is_private:
            return await self.private_board(context, session)
        if view.is_placing(view.own_side):
            return await context.turn_workers.run(self.setup_panel)
        if view.phase in (Phase.OFFERED, Phase.SETUP):
            return await context.turn_workers.run(self.fleet_panel)
        return await self.private_board(context, session)

    async def show_privately(self, request: Request, screen: Screen) -> None:
        """Answer with a screen that only this player may see."""
        await request.reply.private(screen)

    async def show_fleet(self, request: Request, session: Session) -> None:
        if not self.view.is_private:
            await request.app.panels.open(request.reply, session)
            return
        screen = await request.context.turn_workers.run(self.fleet_panel)
        await request.reply.panel(replace(screen, rows=[[keypad.show_board(self.view)]]))

    async def fire_as_typed(self, request: Request, session: Session, text: str) -> None:
        """Answer `/seabattle fire`."""
        await session.fire_salvo(read_squares(request, self.view, text), seen=None)
        await present(session.view).show_board(request, session, in_place=False)

    async def offer_rematch(self, request: Request, session: Session) -> None:
        """Answer Rematch, in a mode that has `PlayerAction.OFFER_REMATCH`."""
        raise NotImplementedError

    async def hide_fleet(self, request: Request, session: Session) -> None:
        """Answer Start battle, in a mode that has `PlayerAction.HIDE_FLEET`."""
        raise NotImplementedError

    async def before_click(self, request: Request, session: Session, control: Control) -> None:
        """Runs before the handler of any click on the game, and may answer in its place."""

    def before_command(self) -> None:
        """Runs before a command that would fire or show a fleet, and may refuse it."""


PRESENTERS: dict[str, type[Presenter]] = {}
"""Each mode's presenter. A subclass adds itself when it is declared with `mode=`."""


def present(view: MatchView) -> Presenter:
    return PRESENTERS[view.mode](view)


def listed(game: Listing) -> str:
    """A game's name in a list, even if its row is damaged."""
    return PRESENTERS.get(game.mode, Presenter).listed(game)
