"""`/seabattle-admin export`: send a manager the server's tables, as a workbook and as CSV."""

from renderers import Picture
from seabattle.features.standings import spreadsheets
from seabattle.language import _, marked

from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.offers import shortcut_row
from ...screens.screen import Screen
from ...words.offers import Shortcut
from ...words.terms import lines


@command("export", marked("Download this server's tables, for a spreadsheet"))
async def export_command(request: Request) -> None:
    export = await spreadsheets.export(request.context, request.require_manager())
    if not export.files:
        text = _("This server's tables are still empty. `/seabattle daily` starts them off.")
        await request.reply.private(Screen(text, [shortcut_row(Shortcut.DAILY)]))
        return
    shortened = _(
        "⚠️ Cut short to fit Discord's limit: {files}. The newest dates and best places are kept.",
        files=", ".join(f"`{name}`" for name in export.shortened),
    )
    text = lines(
        _(
            "This server's tables, as an Excel workbook and as CSV. Struck scores are left out, "
            "and so are members who opted out or are excluded."
        ),
        shortened if export.shortened else None,
    )
    about = _("This server's Sea Battle tables")
    files = [Picture(content, name, about) for name, content in export.files.items()]
    await request.reply.private(Screen(text, files=files))
