"""A member's settings, their sign-ins and their data."""

from base64 import b64encode
from typing import Literal

from seabattle import locales
from seabattle.features.daily import streak_reminders
from seabattle.language import _, current_language, phrase
from seabattle.members import access, passes, preferences
from seabattle.privacy import deletion, exports

from ...words.home import sign_out_offer, signed_out
from ...words.offers import Offer, Shortcut, Tone
from ...words.settings import AUTOMATIC, SWITCHES, data_text, deletion_lines
from ...words.support import support_link
from ..commands import Command, note
from ..scenes import MENU, Address, Json, Scene, Visit, open_subject, opens
from ..sheets import Option, Part, buttons, choice, link, section, sheet, switch, text


@opens(Shortcut.DATA, for_members=True)
@opens(Shortcut.SETTINGS, for_members=True)
async def _settings(visit: Visit, address: Address) -> Scene:
    context, user_id = visit.context, visit.member.id
    chosen, switches = await preferences.of(context, user_id), {}
    language = await preferences.language_of(context, user_id) or AUTOMATIC
    for name, words in SWITCHES.items():
        effect = words.when_on if (on := getattr(chosen, name)) else words.when_off
        switches[name] = _switch(name, words.label.translated(), on, effect.translated())
    is_reminded = await streak_reminders.server_of(context, user_id) is not None
    if is_reminded or await streak_reminders.is_possible_in(context, visit.place):
        about = _("a ping in the daily's channel, when your streak is at risk")
        switches["reminders"] = _switch(
            "reminders", _("Remind me of my streak"), is_reminded, about
        )
    in_discord = [switches.pop(name, None) for name in ("pings", "reminders", "text_mode")]
    signing_in = [Offer("new-code", _("Use another browser")), sign_out_offer(user_id)]
    data = [Offer("export", _("Download my data")), Offer("erase", _("Delete my data"))]
    return sheet(
        Shortcut.SETTINGS,
        Shortcut.SETTINGS.label,
        section("", _language_menu(visit, language), *switches.values()),
        section(_("In Discord"), *in_discord),
        section(_("Signing in"), buttons(signing_in), is_aside=True),
        section(Shortcut.DATA.label, text(data_text()), buttons(data), is_aside=True),
        details=visit.member.name,
    )


def guest_section(visit: Visit) -> Json | None:
    """The few settings that a guest has, for their home."""
    warning = _("Delete your name and give up your games? This can't be undone.")
    offers = [Shortcut.HELP.offer(), Offer("erase-yes", _("Delete my data"), warning=warning)]
    parts = _language_menu(visit, current_language().code), buttons(offers), support_part(visit)
    return section(Shortcut.SETTINGS.label, *parts, is_aside=True)


def support_part(visit: Visit) -> Part:
    support = support_link(visit.context)
    return link(*support) if support else None


def _switch(name: str, label: str, on: bool, about: str) -> Part:
    return switch(name, label, on, about, Offer("setting", "", {"name": name, "on": None}))


def _language_menu(visit: Visit, chosen: str) -> Part:
    options = [Option(code, locales.own_name(code)) for code in locales.on_offer()]
    if not visit.is_guest:
        options.append(Option(AUTOMATIC, _("The same as my Discord")))
    sends = Offer("language", "", {"code": None})
    return choice("language", _("Language"), options, chosen, sends, "menu")


class ChangeSetting(Command):
    do: Literal["setting"]
    name: Literal["text_mode", "pings", "remarks", "listed", "reminders"]
    on: bool

    async def run(self, visit: Visit) -> Scene:
        context, user_id, place = visit.context, visit.member.id, visit.place
        if self.name != "reminders":
            await preferences.change(context, user_id, self.name, self.on)
        elif self.on:
            await access.require_in_channel(context, place, user_id)
            await streak_reminders.ask(context, user_id, place)
        else:
            await streak_reminders.stop(context, user_id)
        return await open_subject(visit, Shortcut.SETTINGS)


class ChooseLanguage(Command):
    """Choose the language of both front ends. The page then connects again, to get its words.

    Only a guest's is kept in the browser, where it would outlast a later choice in Discord.
    """

    do: Literal["language"]
    code: str
    allows_guests = True

    async def run(self, visit: Visit) -> Json:
        code = self.code if self.code in locales.on_offer() else None
        if not visit.is_guest:
            await preferences.choose_language(visit.context, visit.member.id, code)
        return {"type": "language", "code": code if visit.is_guest else None}


class Export(Command):
    do: Literal["export"]

    async def run(self, visit: Visit) -> Json:
        name, content = await exports.export_file(visit.context, visit.member.id)
        return {"type": "file", "name": name, "content": b64encode(content).decode()}


class AskToErase(Command):
    do: Literal["erase"]

    async def run(self, visit: Visit) -> Json:
        return note(deletion_lines(), [Offer("erase-yes", _("Yes, delete"), tone=Tone.DANGER)])


class Erase(Command):
    do: Literal["erase-yes"]
    allows_guests = True

    async def run(self, visit: Visit) -> Json:
        await deletion.erase(visit.context, visit.member.id)
        raise passes.SignedOut(phrase("Your data has been deleted."))


class NewCode(Command):
    """Give a code for another browser. Discord's own browser shares its cookies with no other."""

    do: Literal["new-code"]

    async def run(self, visit: Visit) -> Json:
        context = visit.context
        assert context.touch_board is not None
        place = await visit.place_to_play()
        code = await passes.new_link(context, visit.member, place, MENU)
        return note(
            [
                _(
                    "In the other browser, go to {url} and type this code:",
                    url=context.touch_board.url,
                ),
                code,
                _("It signs you in, so keep it to yourself. It works once, for 10 minutes."),
            ]
        )


class SignOut(Command):
    do: Literal["sign-out"]

    async def run(self, visit: Visit) -> Json:
        await passes.sign_out_everywhere(visit.context, visit.member.id)
        raise passes.SignedOut(signed_out())
