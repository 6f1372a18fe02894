"""A member invites a guest, and both fire without waiting, each on a phone."""

from playwright.async_api import expect

from tests.support.bot.world import ships, water
from tests.support.process.browser import OWN, new_game
from tests.support.process.playing import Store


async def test_from_an_invitation_to_deleting_the_guests_data(discord, site, device):
    channel, ann, store = discord.add_guild().add_channel(), discord.add_user("ann"), Store(site)
    await site.start()
    host, guest = await device(), await device()
    game, link = await new_game(ann, channel)
    await host.page.goto(link)
    await host.button("Menu").tap()
    await host.button("Play someone").tap()
    await host.pass_axe()
    await host.button("Invite a friend").tap()
    invitation = await host.page.get_by_role("textbox", name="Copy the link").input_value()
    await host.pass_axe()
    await host.button("My fleet").tap()
    await host.button("Start battle").tap()
    await host.says("Waiting for your friend")

    await guest.page.goto(invitation[:-1])
    await guest.says("mistyped")
    await guest.page.goto(invitation)
    await guest.page.get_by_role("textbox", name="Your name").fill("<i>Zed")
    await guest.pass_axe()
    await guest.button("Join").tap()
    await guest.button("Start battle").tap()
    await guest.shows("A1", "untried")
    match = await store.match(game + 1)
    for square in water(match, 0)[:3]:
        await guest.tap(square)
    await guest.shows(square, "miss")
    await guest.says("Fire on!")
    assert await guest.flaws() == []

    await host.tap(first := water(match, 1)[0])
    await guest.shows(first, "miss", OWN)
    await guest.shows(square, "miss")
    await host.button("Say").tap()
    await host.button("Good luck").tap()
    await expect(guest.page.get_by_role("alert").last).to_have_text("💬 ann: Good luck")
    for square in ships(match, 0):
        await guest.tap(square)
    await guest.says("All sunk in 20 shots")
    assert await guest.flaws() == []
    for square in water(match, 1)[1:20]:
        await host.tap(square)
    await host.says("You lost")

    await guest.page.goto("about:blank")
    await guest.page.goto(invitation)
    await guest.says("You win!")
    await guest.button("Replay").tap()
    await guest.shows(last := ships(match, 0)[-1], "untried")
    await guest.tap(last)  # Which skips to the end.
    await guest.shows(last, "Destroyer")
    await guest.button("Menu").tap()
    await expect(guest.button("Play the computer")).to_have_count(0)
    await guest.pass_axe()
    for _ in range(2):
        await guest.button("Delete my data").last.tap()
    await guest.says("Your data has been deleted")
    await host.says("A former player")
