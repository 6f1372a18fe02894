"""Turning the pages of a list. Pages are counted from 0, and a button's version is its page."""

from seabattle.language import _

from .controls import Control
from .screen import Button


def page_text(page: int, pages: int) -> str | None:
    return _("Page {page} of {pages}.", page=page + 1, pages=pages) if pages > 1 else None


def page_turners(control: Control, page: int, pages: int) -> list[Button]:
    """Previous and Next buttons, or none for a single page. One that leads nowhere is disabled."""
    if pages < 2:
        return []
    return [
        Button(_("Previous"), control._replace(version=max(page - 1, 0)), disabled=page == 0),
        Button(_("Next"), control._replace(version=page + 1), disabled=page + 1 == pages),
    ]
