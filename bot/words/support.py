"""Where members can report a problem to whoever hosts the bot."""

from typing import NamedTuple

from seabattle.language import _
from seabattle.runtime.context import Context, PerContext

SUPPORT_URL = PerContext[str](str)
"""The host's address for reports, or "" if they have given none."""


class SupportLink(NamedTuple):
    label: str
    url: str


def support_link(context: Context) -> SupportLink | None:
    url = SUPPORT_URL.of(context)
    return SupportLink(_("Report a problem"), url) if url else None
