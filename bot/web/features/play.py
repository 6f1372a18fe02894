"""The commands of one game in any mode: placing, firing, resigning and playing again."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, ClassVar, Literal

from pydantic import Field, field_validator

from seabattle.engine import MAX_FLEET_TEXT, Level, Ship
from seabattle.engine.typed_fleets import read_fleet
from seabattle.features.duel import challenges
from seabattle.members import access
from seabattle.model import NewGame, PlayerAction
from seabattle.model.refusals import AlreadyPlaying, NotNow, NotYours, Outdated
from seabattle.play import lobby, watching
from seabattle.play.session import Draft, Session, enter, peek

from ...words.game import parse_new_game, words_for
from ...words.offers import Tone
from ...words.typed import asks_for_status, read_shots
from ..commands import (
    Command,
    Count,
    Id,
    Message,
    Side,
    SquareNumber,
    Squares,
    note,
)
from ..scenes import (
    Json,
    Scene,
    Visit,
    square_at,
)
from . import hunt
from .game import closing_time, game_scene, open_game, open_new_duel, view_for_page


class Show(Command):
    """Show a game, as when its player has chosen to keep playing it."""

    do: Literal["play", "resign-no"]
    game: Id
    allows_guests = True

    async def run(self, visit: Visit) -> Scene:
        visit.uncovered = None
        return await open_game(visit, self.game)


class InGame(Command):
    """A command that locks a game, acts on it, and returns its new scene."""

    game: Id
    allows_guests = is_action = True
    works_under_cover: ClassVar[bool] = False
    """Whether it is allowed while a shared device is between turns."""

    async def run(self, visit: Visit) -> Scene | Json:
        async with enter(visit.context, self.game, visit.member, on_page=True) as session:
            is_covered = session.shares_device and view_for_page(visit, session)[1]
            if is_covered and not self.works_under_cover:
                raise Outdated
            other = await self.act(visit, session)
        return other or await game_scene(visit, session)

    async def act(self, visit: Visit, session: Session) -> Scene | Json | None:
        raise NotImplementedError


class Placed(Message):
    kind: Count
    start: SquareNumber
    across: bool


class Placing(InGame):
    """Change the fleet or start the battle. `side` and `draft` say which fleet the page showed."""

    do: Literal["arrange", "shuffle", "confirm"]
    side: Side
    draft: Count
    ships: Annotated[list[Placed], Field(max_length=20, default_factory=list)]

    async def act(self, visit: Visit, session: Session) -> Scene | None:
        session.require_draft(seen := Draft(self.side, self.draft))
        if self.do == "shuffle":
            await session.shuffle(seen)
        elif self.do == "arrange":
            rules = session.view.rules
            fleet = tuple(
                Ship(kind, square_at(ship.start, rules.size), ship.across or kind.length == 1)
                for kind, ship in zip(rules.ships, self.ships, strict=False)
            )
            await session.place_fleet(fleet, seen)
        elif PlayerAction.HIDE_FLEET in session.view.actions:
            await hunt.post_hidden_fleet(visit, session)
            return await open_game(visit, self.game)
        else:
            await session.confirm_fleet(seen)
        return None


class Fire(InGame):
    """Fire, or pick squares for a salvo. `seen` makes it safe to send again after a lost answer."""

    do: Literal["fire", "pick"]
    seen: Count
    squares: Squares

    async def act(self, visit: Visit, session: Session) -> None:
        squares = [square_at(number, session.rules.size) for number in self.squares]
        with _showing_a_closed_daily(visit, session):
            await (session.pick if self.do == "pick" else session.fire_salvo)(squares, self.seen)


@contextmanager
def _showing_a_closed_daily(visit: Visit, session: Session) -> Iterator[None]:
    """Answer a shot that came too late with the game's ending, and not with a refusal."""
    try:
        yield
    except NotNow:
        if (closes_at := closing_time(session.view)) and visit.context.now() >= closes_at:
            raise Outdated from None
        raise


class Type(Command):
    """What was typed in the box: a square, a salvo, a fleet, or `status`."""

    do: Literal["type"]
    game: Id
    seen: Count
    """The shots on the page, or in setup the fleet's edits."""
    text: Annotated[str, Field(max_length=MAX_FLEET_TEXT)]
    allows_guests = True

    async def run(self, visit: Visit) -> Scene | Json:
        context, member = visit.context, visit.member
        if asks_for_status(self.text):
            view, _covered = view_for_page(
                visit, await watching.look_on_page(context, self.game, member)
            )
            return note(words_for(view).status().split("\n"))
        async with enter(context, self.game, member, on_page=True) as session:
            view, is_covered = view_for_page(visit, session)
            if is_covered:
                raise Outdated
            if view.is_placing(view.own_side):
                fleet = read_fleet(self.text, view.rules)
                await session.place_fleet(fleet, Draft(view.own_side, self.seen))
            else:
                with _showing_a_closed_daily(visit, session):
                    await session.fire_salvo(read_shots(self.text, view.rules), self.seen)
        return await game_scene(visit, session)


class Resign(InGame):
    do: Literal["resign"]
    seen: Count

    async def act(self, visit: Visit, session: Session) -> None:
        await session.resign(self.seen)


class Rematch(Command):
    """Ask for a rematch, or start one. It is shown in this tab's channel if the last game was."""

    do: Literal["rematch"]
    game: Id
    level: Level | None = None
    allows_guests = True

    async def run(self, visit: Visit) -> Scene | Json:
        async with enter(visit.context, self.game, visit.member, on_page=True) as session:
            view = session.view
            is_duel = PlayerAction.OFFER_REMATCH in view.actions
            if is_duel:  # A guest has no server, so their host's decides.
                where = session.own_places[0][0] if visit.is_guest else view.place
                access.require_page_on(visit.context, where)
            new = await challenges.ask_rematch(visit.context, session) if is_duel else None
        if is_duel:
            return await (open_new_duel(visit, new) if new else game_scene(visit, session))
        again = session.same_again()
        again = again._replace(level=again.level and (self.level or again.level))
        if PlayerAction.CHOOSE_AUDIENCE in view.actions and not view.is_private:
            with suppress(NotNow, NotYours):  # Then it is private.
                again = again._replace(public=view.place == await visit.place_to_post())
        return await start_game(visit, again)


class ChooseAudience(Command):
    """Give a private game a board in this tab's channel, or keep one that has none private."""

    do: Literal["audience"]
    game: Id
    is_public: bool

    async def run(self, visit: Visit) -> Scene:
        place = await visit.place_to_post() if self.is_public else None
        member = await visit.member_in(place) if place else visit.member
        async with enter(visit.context, self.game, member, place, on_page=True) as session:
            await session.choose_audience(is_public=self.is_public)
        return await game_scene(visit, session)


class Restart(Command):
    """Resign the game that is in the way, and start the one that was wanted."""

    do: Literal["restart"]
    game: Id
    seen: Count
    wanted: Annotated[str, Field(max_length=40)]

    @field_validator("wanted")
    @classmethod
    def _must_name_a_game(cls, wanted: str) -> str:
        parse_new_game(wanted)
        return wanted

    async def run(self, visit: Visit) -> Scene | Json:
        wanted = parse_new_game(self.wanted)
        if not wanted.private:  # Checked first, so that nothing is resigned in vain.
            await visit.place_to_post()
        async with enter(visit.context, self.game, visit.member, on_page=True) as session:
            if not session.view.is_over:
                await session.resign(self.seen)
        return await start_game(visit, wanted._replace(public=not wanted.private))


async def start_game(visit: Visit, wanted: NewGame) -> Scene | Json:
    """Start a game, or ask about the one that is in its way.

    It is private unless it is `public`, for which the caller must have asked `place_to_post`.
    """
    context, wanted = visit.context, wanted._replace(private=not wanted.public)
    place = await visit.place_to_play()
    member = await visit.member_in(place)
    try:
        game = await lobby.start(context, member, place, wanted)
    except AlreadyPlaying as refusal:
        running = words_for((await peek(context, refusal.running.id, member)).view)
        question = running.restart_question(wanted)
        return note(
            [running.heading(), question.text, question.cost],
            [question.no._replace(tone=Tone.MAIN), question.yes],
        )
    session = await peek(context, game, member)
    if session.view.version == 0:  # Nothing is hidden from whoever has only just asked for a game.
        visit.uncovered = game, session.side
    return await game_scene(visit, session)
