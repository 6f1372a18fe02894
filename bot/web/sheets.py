"""Sheets: the page's screens that show no grid. `static/sheets/` lays them out.

A sheet is a list of sections, and a section is a list of parts:

    @opens("records", for_members=True)
    async def _records(visit, address):
        return sheet("records", _("Records"), section(_("This week"), text(…), table(…)))

Offers become buttons. An offer's argument that is None is filled in from the field of that name.
"""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from renderers import Picture
from seabattle.language import _
from seabattle.model import Subject

from ..words.offers import Entry, FrontEnd, Offer, page_offer, shown_on
from .commands import buttons_for
from .scenes import Json, Scene

Part = Json | None
"""One thing in a section. None is left out, and so is a section with nothing in it."""


def sheet(
    subject: str,
    title: str,
    *sections: Json | None,
    details: str = "",
    versions: Mapping[Subject, int] = {},
) -> Scene:
    """`versions` are the games, events and servers whose changes it follows."""
    data = {"type": "sheet", "title": title, "details": details, "clock": None, "next": None}
    return Scene(subject, data | {"sections": list(filter(None, sections))}, versions)


def with_countdown(scene: Scene, until: datetime, now: datetime) -> Scene:
    clock = {"seconds": round((until - now).total_seconds()), "rate": -1}
    return scene._replace(data=scene.data | {"clock": clock}, deadline=until)


def section(heading: str, *parts: Part, is_aside: bool = False) -> Json | None:
    """A wide screen has those that are `is_aside` in a second column. A phone has them last."""
    shown = list(filter(None, parts))
    return {"heading": heading, "parts": shown, "is_aside": is_aside} if shown else None


# Parts


def hero(
    icon: str,
    title: str,
    offers: Iterable[Offer],
    *lines: str | None,
    reason: str = "",
    details: str = "",
    is_pinned: bool = False,
) -> Part:
    """The large card that leads a sheet. `reason` goes over its title, and `details` under it.

    One that `is_pinned` is small, and stays in view while the sheet scrolls.
    """
    told = {
        "reason": reason,
        "title": title,
        "details": details,
        "lines": list(filter(None, lines)),
    }
    shown = {"icon": icon, "buttons": buttons_for(offers), "is_pinned": is_pinned}
    return {"kind": "hero", **told, **shown}


def text(*lines: str | None, style: Literal["plain", "footnote", "card"] = "plain") -> Part:
    shown = [one for line in filter(None, lines) for one in line.split("\n")]
    return {"kind": "text", "lines": shown, "style": style} if shown else None


def buttons(offers: Iterable[Offer]) -> Part:
    shown = buttons_for(offers)
    return {"kind": "buttons", "buttons": shown} if shown else None


def pager(subject: str, page: int, pages: int) -> Part:
    """Previous and Next. Each opens `subject` followed by a page's number, counted from 0."""
    turns = {page - 1: _("Previous"), page + 1: _("Next")}
    return buttons(page_offer(turns[to], f"{subject}{to}") for to in turns if 0 <= to < pages)


def rows(entries: Iterable[Entry], style: Literal["list", "tiles"] = "list") -> Part:
    """A list of entries, each of them one large button. `tiles` have only an icon and a name."""
    shown = [
        {
            **buttons_for([one.offer])[0],
            **{name: getattr(one, name) for name in ("about", "state", "is_due", "icon")},
            "is_done": one.offer.is_done,
        }
        for one in entries
        if shown_on(FrontEnd.PAGE, [one.offer])
    ]
    return {"kind": "rows", "rows": shown, "style": style} if shown else None


class TableRow(NamedTuple):
    name: str
    place: str = ""
    figure: str = ""
    details: str = ""
    is_own: bool = False
    offers: Sequence[Offer] = ()
    opens: Offer | None = None
    """What a tap on the row itself does."""


def table(lines: Iterable[TableRow]) -> Part:
    """A ranking, or any list of names."""
    shown = [
        one._asdict() | {"offers": buttons_for(one.offers), "opens": _button(one.opens)}
        for one in lines
    ]
    return {"kind": "table", "rows": shown} if shown else None


def picture(drawn: Picture) -> Part:
    source = f"data:image/png;base64,{b64encode(drawn.data).decode()}"
    return {"kind": "picture", "source": source, "alt": drawn.alt}


def link(label: str, url: str) -> Part:
    return {"kind": "link", "label": label, "url": url}


# Fields. One that `sends` an offer does so when it is changed, with its value for each None.


class Option(NamedTuple):
    value: str | int
    label: str
    about: str = ""
    icon: str = ""


def choice(
    name: str,
    label: str,
    options: Iterable[Option],
    value: str | int,
    sends: Offer | None = None,
    style: Literal["cards", "chips", "menu"] = "chips",
) -> Part:
    """`cards` say what every option is, `chips` what the chosen one is, and a `menu` drops down."""
    listed = [one._asdict() for one in options]
    return _field("choice", name, label, "", value, sends) | {"options": listed, "style": style}


def switch(name: str, label: str, value: bool, about: str = "", sends: Offer | None = None) -> Part:
    return _field("switch", name, label, about, value, sends)


def text_box(name: str, label: str, about: str = "", sends: Offer | None = None) -> Part:
    return _field("text-box", name, label, about, "", sends)


def _field(
    kind: str, name: str, label: str, about: str, value: object, sends: Offer | None
) -> Json:
    told = {"kind": kind, "name": name, "label": label, "about": about, "value": value}
    return told | {"sends": _button(sends)}


def _button(offer: Offer | None) -> Json | None:
    return buttons_for([offer])[0] if offer else None
