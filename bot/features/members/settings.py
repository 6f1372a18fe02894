"""`/seabattle settings`."""

from seabattle.features.daily import streak_reminders
from seabattle.language import _, current_language, marked
from seabattle.locales import in_language, own_name
from seabattle.members import preferences

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.languages import language_from, language_menu
from ...screens.offers import button_for
from ...screens.screen import Button, Screen, in_rows
from ...words.daily import reminder_offer
from ...words.home import sign_out_offer
from ...words.settings import AUTOMATIC, SWITCHES
from ...words.terms import dotted, lines


@command("settings", marked("Language, text mode, pings and leaderboards"))
async def settings_command(request: Request) -> None:
    await request.reply.private(await _screen(request))


@action("setting")
async def change_setting(request: Request, control: Control) -> None:
    request.require_owner(control)
    name = control.detail.replace("-", "_")
    if name == "language":
        code = language_from(request.chosen)
        await preferences.choose_language(request.context, request.member.id, code)
    elif name in SWITCHES:
        await preferences.change(request.context, request.member.id, name, bool(control.version))
    else:
        raise UnknownControl
    with in_language(await request.own_language()):
        await request.reply.panel(await _screen(request))


async def _screen(request: Request) -> Screen:
    user_id = request.member.id
    chosen = await preferences.of(request.context, user_id)
    language = await preferences.language_of(request.context, user_id)
    told, buttons = [], []
    for name, (label, when_on, when_off) in SWITCHES.items():
        if on := getattr(chosen, name):
            state, change = (
                _("**{setting}: on**", setting=label),
                _("{setting}: turn off", setting=label),
            )
        else:
            state, change = (
                _("**{setting}: off**", setting=label),
                _("{setting}: turn on", setting=label),
            )
        told.append(dotted(state, (when_on if on else when_off).translated()))
        # The id names the wanted state, so a repeated click does not switch it back.
        buttons.append(
            Button(change, Control("setting", user_id, int(not on), name.replace("_", "-")))
        )
    told.append(
        dotted(
            _("**Language: {language}**", language=own_name(current_language().code)),
            _("for what only you can see"),
        )
    )
    control = Control("setting", user_id, detail="language")
    menu = language_menu(control, language or AUTOMATIC, f"🌐 {_('The same as my Discord')}")
    if await streak_reminders.server_of(request.context, user_id):
        buttons.append(button_for(reminder_offer(on=False)))
    elif await streak_reminders.is_possible_in(request.context, request.place):
        buttons.append(
            button_for(reminder_offer(on=True)._replace(label=_("Remind me of my streak")))
        )
    if request.context.touch_board:
        buttons.append(button_for(sign_out_offer(user_id)))
    return Screen(
        lines(_("**Your settings**, in every server"), *told), [*in_rows(buttons), [menu]]
    )
