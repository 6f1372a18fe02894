"""Working out the accuracy of finished games while nobody is using the bot."""

from bot.interactions.app import App
from seabattle.sessions import accuracy
from seabattle.sessions.context import Context


class IdleJudge:
    """One game at a time. A tap stops it at the next shot, and that game starts afresh later."""

    def __init__(self, app: App) -> None:
        self._lull, self._context = app.lull, app.context
        self._is_judging = False

    async def claim(self, context: Context, most: int) -> list[int]:
        self._lull.watch()
        if self._is_judging or not self._lull.is_long:
            return []
        match_id = await accuracy.next_to_judge(context)
        return [match_id] if match_id else []

    async def run(self, match_id: int) -> None:
        self._is_judging = True
        try:
            await accuracy.judge(self._context, match_id, self._give_way)
        finally:
            self._is_judging = False

    def _give_way(self) -> None:
        if not self._lull.is_long:
            raise accuracy.Disturbed
