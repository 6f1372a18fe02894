"""How a game against the computer is shown."""

from dataclasses import replace

from discord import ButtonStyle

from renderers.words import shots_as_emoji, shots_text
from seabattle.community import sharing
from seabattle.language import _
from seabattle.model import Listing, Mode
from seabattle.modes.computer import MEMBER
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session

from ...screens.controls import Control
from ...screens.game_menus import game_menus, rules_id
from ...screens.names import plain
from ...screens.screen import Button, Screen
from ...screens.wording import fair_play_lines
from ...words.narrators import ComputerNarrator
from ...words.terms import dotted, lines, rules_text
from ..play import keypad
from ..play.presenter import Presenter


class ComputerPresenter(Presenter, ComputerNarrator, mode=Mode.COMPUTER):
    _is_shared = False

    @classmethod
    def listed(cls, game: Listing) -> str:
        return _("{name} vs the computer", name=plain(game.name_0))

    def ending_buttons(self) -> list[Button]:
        """The usual buttons, and after a win, the next level up and Share."""
        buttons = super().ending_buttons()
        if level := self.next_level:
            label = _("Next level: {level}", level=level.label)
            buttons.insert(1, keypad.button(self.view, label, "rematch", level))
        if self.view.winner == MEMBER:
            buttons.append(keypad.share(self.view, is_done=self._is_shared))
        return buttons

    def footnotes(self) -> list[str]:
        return [*super().footnotes(), *fair_play_lines(self.view)]

    def setup_panel(
        self, selected: int | None = None, warning: str | None = None, asks_row: bool = False
    ) -> Screen:
        """The usual panel, with who will see the game, and menus for the level and rules."""
        view, screen = self.view, super().setup_panel(selected, warning, asks_row)
        buttons, *rows = screen.rows
        menus = game_menus(view.id, view.rules, view.level or view.rules.default_level)
        if selected is not None:
            menus = []  # The ship's keys take their rows.
        return replace(screen, rows=[[*buttons, *keypad.audience(view)], *rows, *menus])

    def setup_heading(self) -> str:
        where = _("🔒 private") if self.view.is_private else _("shown in the channel")
        return dotted(super().setup_heading(), where)

    async def private_board(self, context: Context, session: Session) -> Screen:
        if self.view.winner == MEMBER:
            self._is_shared = await sharing.is_shared(context, session, session.place)
        return await super().private_board(context, session)

    async def shared_result(self, context: Context) -> Screen:
        view = self.view
        level = view.level or view.rules.default_level
        text = lines(
            _("🏆 **{name}** beat the computer!", name=self.name(MEMBER)),
            dotted(rules_text(view.rules), *self.details(), shots_text(view.shots_by(MEMBER))),
            shots_as_emoji(view.board.target_of(MEMBER)),
        )
        same = Control("play-computer", detail=f"{level}.{rules_id(view.rules)}")
        return Screen(text, [[Button(_("Play the computer"), same, ButtonStyle.success)]])
