"""Everything that a page may ask for. Each class is one message: its fields, and what it does.

A command returns the scene to show, or a smaller answer that leaves the scene as it is.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from renderers.words import describe_chart
from seabattle.coaching import training
from seabattle.community import preferences
from seabattle.community.events import arenas, raids
from seabattle.community.hunts.announcing import post_hunt
from seabattle.engine import Level, RuleSet, Ship, rules_for
from seabattle.engine.notation import MAX_FLEET_TEXT
from seabattle.engine.typed_fleets import read_fleet
from seabattle.language import _, phrase
from seabattle.model import Ending, Mode, NewGame, PlayerAction
from seabattle.model.events import Event, EventKind, is_event
from seabattle.model.refusals import AlreadyPlaying, NotNow, NotYours, Outdated
from seabattle.sessions import daily, lobby, passes, watching
from seabattle.sessions.session import Draft, Session, enter, peek, take_hint

from ..words.coaching import hint_cost_text, hint_text
from ..words.narrators import narrate
from ..words.typed import asks_for_status, read_shots, read_square
from .scenes.coaching import review_scene, training_scene
from .scenes.events import admitted, event_scene, tournament_scene
from .scenes.game import game_scene, view_for_page
from .scenes.menu import menu_scene
from .scenes.parts import TRAINING, Json, Scene, Visit, button, heat_data, square_at

Id = Annotated[int, Field(ge=1, lt=2**63)]
Count = Annotated[int, Field(ge=0, lt=10**7)]
Side = Literal[0, 1]
SquareNumber = Annotated[int, Field(ge=0, lt=100)]
Squares = Annotated[list[SquareNumber], Field(max_length=20)]
Subject = Annotated[str, Field(pattern=r"^(|train|[a-z][0-9]{1,18}(\.[01])?)$")]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", hide_input_in_errors=True)


class Command(Message):
    async def run(self, visit: Visit) -> Scene | Json:
        raise NotImplementedError


async def open_subject(visit: Visit, subject: str) -> Scene:
    """The scene for a subject: `g12` is game 12, and `r12.0` a review of its side 0.

    A raid's or an arena's begins with `e`, and a tournament's with `t`.
    """
    number, _dot, side = subject[1:].partition(".")
    if subject == TRAINING:
        return training_scene(await training.begin(visit.context, visit.member.id))
    if subject.startswith("g"):
        session = await watching.look_on_page(visit.context, int(number), visit.member)
        return await game_scene(visit, session)
    if subject.startswith("e"):
        return await event_scene(visit, int(number))
    if subject.startswith("t"):
        return await tournament_scene(visit, int(number))
    if subject.startswith("r"):
        return await review_scene(visit, int(number), int(side) if side else None)
    return await menu_scene(visit)


class Open(Command):
    do: Literal["open"]
    subject: Subject

    async def run(self, visit: Visit) -> Scene:
        visit.uncovered = None
        return await open_subject(visit, self.subject)


class SignOut(Command):
    do: Literal["sign-out"]

    async def run(self, visit: Visit) -> Json:
        await passes.sign_out_everywhere(visit.context, visit.member.id)
        raise passes.SignedOut(phrase("You are signed out of the touch board on every device."))


# Starting


class Choice(Message):
    level: Level
    rule_set: RuleSet
    touching: bool
    extra_shot: bool
    salvo: bool


class Start(Command):
    """Start a private game. Without a `choice`, it has the member's usual level and rules."""

    do: Literal["start"]
    mode: Literal["computer", "pass-and-play"] = "computer"
    choice: Choice | None = None
    giving_up: tuple[Id, Count] | None = None
    """A game that is in the way and is to be resigned, and the shots seen in it."""

    async def run(self, visit: Visit) -> Scene | Json:
        context, user_id = visit.context, visit.member.id
        if choice := self.choice:
            rules = rules_for(choice.rule_set, choice.touching, choice.extra_shot, choice.salvo)
            await preferences.choose_usual_game(context, user_id, rules, level := choice.level)
        else:
            rules, level = await preferences.usual_game(context, user_id)
        if self.giving_up:
            async with enter(context, self.giving_up[0], visit.member, on_page=True) as session:
                if not session.view.is_over:
                    await session.resign(self.giving_up[1])
        levels = {"computer": level, "pass-and-play": None}
        return await _start(visit, NewGame(Mode(self.mode), rules, levels[self.mode]))


async def _start(visit: Visit, wanted: NewGame) -> Scene | Json:
    """Start a game, or ask what to do about the one that is in its way."""
    context, member = visit.context, visit.member
    place = await passes.place_to_play(context, visit.held)
    try:
        game = await lobby.start(context, member, place, wanted._replace(private=True))
    except AlreadyPlaying as refusal:
        running = narrate((await peek(context, refusal.running.id, member)).view)
        game, rules = running.view.id, wanted.rules
        choice = {name: getattr(rules, name, None) for name in Choice.model_fields}
        choice["level"] = wanted.level or (await preferences.usual_game(context, member.id))[1]
        return _note(
            [running.heading(), _("Resign it and start a new one?"), running.cost_of_resigning()],
            button(_("Keep playing"), "open", is_main=True, subject=watching.game_subject(game)),
            button(
                _("Yes, resign and start"),
                "start",
                giving_up=(game, running.view.shots_fired),
                mode=wanted.mode,
                choice=choice,
            ),
        )
    session = await peek(context, game, member)
    if session.view.version == 0:  # Nothing is hidden from whoever has only just asked for a game.
        visit.uncovered = game, session.side
    return await game_scene(visit, session)


class Daily(Command):
    do: Literal["daily"]

    async def run(self, visit: Visit) -> Scene:
        place = await passes.place_to_play(visit.context, visit.held)
        game = await daily.begin(visit.context, visit.member, place, resume=False)
        return await open_subject(visit, watching.game_subject(game))


# In a game


class InGame(Command):
    """A command that holds a game, acts on it, and shows how it then stands."""

    game: Id

    async def run(self, visit: Visit) -> Scene | Json:
        async with enter(visit.context, self.game, visit.member, on_page=True) as session:
            is_covered = session.shares_device and view_for_page(visit, session)[1]
            if is_covered and not isinstance(self, Uncover):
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
    ships: Annotated[list[Placed], Field(max_length=20)] = []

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
            place = await passes.place_to_play(
                visit.context, visit.held._replace(place=session.place)
            )
            await post_hunt(visit.context, self.game, visit.member, place)
            return await open_subject(visit, watching.game_subject(self.game))
        else:
            await session.confirm_fleet(seen)
        return None


class Fire(InGame):
    """Fire, or pick squares for a salvo. `seen` makes it safe to send again after a lost answer.

    In a raid, `game` is the raid's id and `seen` its wave.
    """

    do: Literal["fire", "pick"]
    seen: Count
    squares: Squares

    async def run(self, visit: Visit) -> Scene | Json:
        if not is_event(self.game):
            return await super().run(visit)
        if len(self.squares) != 1 or self.do == "pick":
            raise NotNow(phrase("This game is played one shot at a time."))
        raid = await _taking_part(visit, self.game, EventKind.RAID)
        at = square_at(self.squares[0], raid.rules.size)
        await raids.fire(visit.context, raid.id, visit.member, at, self.seen)
        return await event_scene(visit, raid.id)

    async def act(self, visit: Visit, session: Session) -> None:
        squares = [square_at(number, session.rules.size) for number in self.squares]
        await (session.pick if self.do == "pick" else session.fire_salvo)(squares, self.seen)


class Type(Command):
    """What was typed in the box: a square, a salvo, a fleet, or `status`."""

    do: Literal["type"]
    game: Id | None
    """None in training."""
    seen: Count
    """The shots on the page, or in setup the fleet's edits, or in training the position."""
    text: Annotated[str, Field(max_length=MAX_FLEET_TEXT)]

    async def run(self, visit: Visit) -> Scene | Json:
        context, member = visit.context, visit.member
        if self.game is None:
            chart = (await training.current(context, member.id)).position
            if asks_for_status(self.text):
                return _note([describe_chart(chart, _("The fleet"))])
            square = read_square(self.text, chart.rules)
            return training_scene(await training.answer(context, member.id, self.seen, square))
        if is_event(self.game):
            raid = await _taking_part(visit, self.game, EventKind.RAID)
            if asks_for_status(self.text):
                return _note(
                    narrate((await raids.look(context, raid.id)).wave).status().split("\n")
                )
            at = read_square(self.text, raid.rules)
            await raids.fire(context, raid.id, member, at, self.seen)
            return await event_scene(visit, raid.id)
        if asks_for_status(self.text):
            view, _covered = view_for_page(
                visit, await watching.look_on_page(context, self.game, member)
            )
            return _note(narrate(view).status().split("\n"))
        async with enter(context, self.game, member, on_page=True) as session:
            view, is_covered = view_for_page(visit, session)
            if is_covered:
                raise Outdated
            if view.is_placing(view.own_side):
                fleet = read_fleet(self.text, view.rules)
                await session.place_fleet(fleet, Draft(view.own_side, self.seen))
            else:
                await session.fire_salvo(read_shots(self.text, view.rules), self.seen)
        return await game_scene(visit, session)


class Resign(InGame):
    do: Literal["resign"]
    seen: Count

    async def act(self, visit: Visit, session: Session) -> None:
        await session.resign(self.seen)


class Uncover(InGame):
    do: Literal["uncover"]
    side: Side

    async def act(self, visit: Visit, session: Session) -> None:
        await session.lift_cover(self.side)
        visit.uncovered = self.game, self.side


class AnswerChallenge(InGame):
    do: Literal["accept", "call-off"]

    async def act(self, visit: Visit, session: Session) -> None:
        await (session.accept() if self.do == "accept" else session.call_off(Ending.DECLINED))


class Rematch(InGame):
    do: Literal["rematch"]
    level: Level | None = None

    async def act(self, visit: Visit, session: Session) -> Scene | Json | None:
        if PlayerAction.OFFER_REMATCH not in session.view.actions:
            again = session.same_again()
            return await _start(
                visit, again._replace(level=again.level and (self.level or again.level))
            )
        new = await session.ask_rematch()
        return await open_subject(visit, watching.game_subject(new)) if new else None


class Hint(Command):
    do: Literal["hint"]
    game: Id

    async def run(self, visit: Visit) -> Json:
        async with visit.context.queues.hints.turn(visit.member.id):
            view, hint = await take_hint(visit.context, self.game, visit.member)
        best = hint.salvo or hint.likeliest(1)
        return {
            "type": "hint",
            "game": self.game,
            "seen": view.shots_fired,
            "heat": heat_data(hint.chances, best, view.rules),
            "text": hint_text(hint, best),
            "cost": hint_cost_text(1) if view.hints == 1 else "",
        }


# In a raid or an arena


class JoinOrPause(Command):
    do: Literal["join", "pause"]
    arena: Id

    async def run(self, visit: Visit) -> Scene:
        await _taking_part(visit, self.arena, EventKind.ARENA)
        if self.do == "join":
            await arenas.join(visit.context, self.arena, visit.member)
        else:
            await arenas.pause(visit.context, self.arena, visit.member.id)
        return await event_scene(visit, self.arena)


async def _taking_part(visit: Visit, event_id: int, kind: EventKind) -> Event:
    """An event that the member may play in. Once for each page, check that they are still there."""
    event = await admitted(visit, event_id, kind)
    if event.place.guild_id not in visit.servers:
        if await visit.context.venue.has_left(event.place.guild_id, visit.member.id):
            raise NotYours(phrase("This is someone else's game."))
        visit.servers.add(event.place.guild_id)
    return event


# In training


class Answer(Command):
    do: Literal["answer"]
    seen: Count
    square: SquareNumber

    async def run(self, visit: Visit) -> Scene:
        context, user_id = visit.context, visit.member.id
        size = (await training.current(context, user_id)).position.rules.size
        square = square_at(self.square, size)
        return training_scene(await training.answer(context, user_id, self.seen, square))


class Next(Command):
    do: Literal["next"]
    seen: Count

    async def run(self, visit: Visit) -> Scene:
        return training_scene(await training.advance(visit.context, visit.member.id, self.seen))


def _note(text: list[str], *buttons: Json) -> Json:
    return {"type": "note", "lines": [line for line in text if line], "buttons": buttons}


class Ping(Message):
    do: Literal["ping"]


COMMANDS: TypeAdapter[Command | Ping] = TypeAdapter(
    Annotated[
        Ping
        | Open
        | SignOut
        | Start
        | Daily
        | Placing
        | Fire
        | Type
        | Resign
        | Uncover
        | AnswerChallenge
        | Rematch
        | Hint
        | JoinOrPause
        | Answer
        | Next,
        Field(discriminator="do"),
    ]
)
