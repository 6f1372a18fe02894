"""The column letters that a member is looking at, and reading typed squares in them."""

from seabattle.engine import MAX_SQUARES_TEXT, Square
from seabattle.language import _, current_language, lettered
from seabattle.locales import find_language
from seabattle.model import MatchView

from ...interactions.request import Request
from ...screens.names import escape_name
from ...words.terms import dotted
from ...words.typed import read_shots


def read_squares(request: Request, view: MatchView, text: str) -> list[Square]:
    if view.rules.salvo:
        # Shown under any refusal, so that the player need not think out the whole salvo again.
        request.footnote = dotted(request.footnote, echo_typed(text))
    request.letters = letters_seen(request, view)
    with lettered(request.letters):
        return read_shots(text, view.rules)


def echo_typed(text: str) -> str:
    return _("You typed: {text}", text=escape_name(" ".join(text[:MAX_SQUARES_TEXT].split())))


def letters_seen(request: Request, view: MatchView) -> str:
    """The column letters that a player is looking at: the public board's, or their own panel's."""
    reply = request.reply
    has_panel = reply.clicked_id is None and request.app.panels.is_open(view.id, request.member.id)
    if reply.is_on_private_message or has_panel or not view.has_public_board:
        return current_language().letters
    return find_language(view.language).letters
