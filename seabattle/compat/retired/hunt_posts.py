from seabattle.community import posting
from seabattle.model import Place
from seabattle.model.hunts import Hunt
from seabattle.model.posts import KeptPost, PostKey, PostKind
from seabattle.sessions.context import Context


async def record(context: Context, hunt_id: int, place: Place, message_id: int) -> None:
    key = PostKey(PostKind.HUNT, hunt_id, place.guild_id)
    await posting.record(context, KeptPost(key, place), message_id)


async def mark_shown(context: Context, shown: Hunt) -> None:
    await posting.mark_shown(context, KeptPost(shown.post_key, shown.place, changes=shown.changes))


async def mark_lost(context: Context, hunt: Hunt) -> None:
    await posting.mark_lost(context, KeptPost(hunt.post_key, hunt.place))
