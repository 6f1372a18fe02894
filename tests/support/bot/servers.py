"""Changing a server's settings as its admin."""


async def open_roles(world):
    """The panel of roles, in any language."""
    panel = await world.admin.slash("seabattle-admin settings")
    result = await world.admin.actor.click(panel, custom_id="sb:server-choice:0:0:roles")
    return world.admin.answer(result)


async def choose(world, placeholder, *values):
    is_role = placeholder.startswith("Role for")
    panel = await (open_roles(world) if is_role else world.admin.slash("seabattle-admin settings"))
    return await pick(world, panel, placeholder, *values)


async def pick(world, panel, placeholder, *values):
    menus = (item for row in panel.components for item in row["components"])
    menu = next(item for item in menus if item.get("placeholder") == placeholder)
    result = await world.admin.actor.select(panel, values, custom_id=menu["custom_id"])
    return world.admin.answer(result)


async def switch_threads_on(world):
    panel = await world.admin.slash("seabattle-admin settings")
    return await world.admin.click(panel, "Threads: turn on")
