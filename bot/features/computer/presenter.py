"""How a game against the computer is shown."""

from dataclasses import replace

from discord import ButtonStyle

from seabattle.features.computer import COMPUTER_MODE
from seabattle.language import _
from seabattle.model import Listing
from seabattle.runtime.context import Context

from ...screens.controls import Control
from ...screens.game_menus import game_menus, rules_id, with_opponent
from ...screens.names import escape_name
from ...screens.screen import Button, Screen
from ...screens.wording import fair_play_lines
from ...words.computer import ComputerWords
from ...words.terms import dotted
from ..play import keypad
from ..play.presenter import Presenter


class ComputerPresenter(Presenter, ComputerWords, mode=COMPUTER_MODE):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return _("{name} vs the computer", name=escape_name(game.name_0))

    def footnotes(self) -> list[str]:
        return [*super().footnotes(), *fair_play_lines(self.view)]

    def setup_panel(
        self, selected: int | None = None, warning: str | None = None, asks_row: bool = False
    ) -> Screen:
        """The usual panel, with who will see the game, and menus for the level and rules."""
        view, screen = self.view, super().setup_panel(selected, warning, asks_row)
        buttons, *rows = screen.rows
        rows = [[*buttons, *keypad.audience(view)], *rows]
        if selected is not None:  # The ship's keys take the menus' rows.
            return replace(screen, rows=rows)
        level = view.computer_level
        screen = replace(screen, rows=[*rows, *game_menus(view.id, view.rules, level)])
        return with_opponent(screen, level, self.wants_text)

    def setup_heading(self) -> str:
        where = _("🔒 private") if self.view.is_private else _("shown in the channel")
        return dotted(super().setup_heading(), where)

    async def shared_result(self, context: Context, name: str) -> Screen:
        view, text = self.view, await self.shared_text(context, name)
        same = Control("play-computer", detail=f"{view.computer_level}.{rules_id(view.rules)}")
        return Screen(text, [[Button(_("Play the computer"), same, ButtonStyle.success)]])
