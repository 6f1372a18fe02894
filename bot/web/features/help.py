"""The rules, the tips and the keys."""

from seabattle.language import _

from ...words.help import TOPICS
from ...words.offers import Shortcut
from ..scenes import Address, Scene, Visit, opens
from ..sheets import Part, buttons, section, sheet, text
from ..vocabulary import vocabulary
from .account import support_part


@opens(Shortcut.HELP)
async def _help(visit: Visit, address: Address) -> Scene:
    words = vocabulary()
    keys = text(words["keysInBattle"], words["keysInSonar"], words["keysInSetup"], style="card")
    adding = _("In your browser's menu, choose Add to Home Screen. It then opens like an app.")
    signing_in = _("If it asks you to sign in, get a code from Use another browser, in Settings.")
    return sheet(
        Shortcut.HELP,
        Shortcut.HELP.label,
        *(section(TOPICS[one].title.translated(), _topic(one)) for one in ("rules", "seasons")),
        section(
            TOPICS["tips"].title.translated(),
            _topic("tips"),
            buttons([] if visit.is_guest else [Shortcut.TRAIN.offer()]),
            is_aside=True,
        ),
        section(
            _("On a phone"),
            text(adding, None if visit.is_guest else signing_in, style="card"),
            is_aside=True,
        ),
        section(words["keys"], keys, support_part(visit), is_aside=True),
    )


def _topic(name: str) -> Part:
    """A topic of Discord's help, without the paragraphs that quote a command or its options."""
    paragraphs = (one.translated().removeprefix("- ") for one in TOPICS[name].paragraphs)
    return text(*(one for one in paragraphs if "`" not in one), style="card")
