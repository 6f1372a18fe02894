"""Posting a hunt whose fleet was hidden on the touch board, where there is no click to answer."""

from seabattle.community import posting
from seabattle.community.hunts import hiding, hunt_posts
from seabattle.language import phrase
from seabattle.model import Member, Place
from seabattle.model.posts import PostKey, PostKind
from seabattle.model.refusals import NotNow, Outdated
from seabattle.sessions.context import Context


async def post_hunt(context: Context, game_id: int, member: Member, place: Place) -> None:
    """Open the hunt whose fleet was placed in this game, and have the bot post it."""
    if (hunt_id := await hiding.hunt_for(context, member.id, game_id)) is None:
        raise Outdated
    key = PostKey(PostKind.HUNT, hunt_id, place.guild_id)
    await context.venue.show_post(key)  # An earlier try may have gone out just before a crash.
    if place.has_bot and place.channel_id and not await _is_up(context, key):
        await hiding.open_hunt(context, hunt_id, member, place)
        await context.venue.show_post(key, is_new=True)
    if not await _is_up(context, key):
        await hunt_posts.take_back(context, hunt_id)
        raise NotNow(
            phrase("I can't post there. Your fleet is kept: tap **Start battle** in Discord.")
        )


async def _is_up(context: Context, key: PostKey) -> bool:
    post = await posting.load(context, key)
    return bool(post and post.message_id)
