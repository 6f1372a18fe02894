"""Changing a server's settings as its admin."""


async def choose(world, placeholder, *values):
    panel = await world.admin.slash("seabattle-admin settings")
    menus = (item for row in panel.components for item in row["components"])
    menu = next(item for item in menus if item.get("placeholder") == placeholder)
    result = await world.admin.actor.select(panel, values, custom_id=menu["custom_id"])
    return world.admin.answer(result)


async def switch_threads_on(world):
    panel = await world.admin.slash("seabattle-admin settings")
    return await world.admin.click(panel, "Threads: turn on")
