"""Released attributes that their classes no longer have.

These run while the class's module is being imported, so they import others only when used.
"""

import inspect
from functools import wraps
from operator import attrgetter
from pkgutil import resolve_name
from typing import Any


def add_to_match(match: Any) -> None:
    def mode_of(self: Any) -> Any:
        return resolve_name("seabattle.modes:find_mode")(self.mode)

    match.turn = property(attrgetter("shots_fired"))
    match.is_private = property(lambda self: mode_of(self).is_private(self))
    match.has_public_board = property(lambda self: mode_of(self).has_public_board(self))
    match.public_view = lambda self: mode_of(self).view_for(self, None)


def add_to_client(client: Any) -> None:
    client.desk = _alias_of("dispatcher")


def add_to_place(place: Any) -> None:
    place.is_brought_along = place.is_user_installed


def add_to_held_game(game: Any) -> None:
    def view_of(self: Any, side: int | None) -> Any:
        """One side's view, or the public one. A member's session refuses the opponent's."""
        if side is not None and side != getattr(self, "side", side):
            raise resolve_name("seabattle.model.refusals:NotYours")("That is the opponent's view.")
        return self._view_of(side)

    game.view_of, game.do_without_audience = view_of, game.fall_back_to_private
    game.board_view = property(
        lambda self: self._view_of(
            resolve_name("seabattle.sessions.matches:side_of")(self._match, self._match.players[0])
            if self.public_view.is_private
            else None
        )
    )


def add_to_shards(shards: Any) -> None:
    shards.hold = lambda self, table: resolve_name("seabattle.storage.due:is_served")(table, self)


def add_to_context(context: Any) -> None:
    _keep_field_names(context, {"quick": "turn_workers", "slow": "analysis_workers"})
    context.game_locks = context.tournament_locks = _alias_of("locks")


def _keep_field_names(owner: Any, new_names: dict[str, str]) -> None:
    """Let a dataclass's renamed fields be read, set and passed by their old names."""
    for old, new in new_names.items():
        setattr(owner, old, _alias_of(new))
    init, old_names = owner.__init__, {new: old for old, new in new_names.items()}

    @wraps(init)
    def accepting_old_names(*args: Any, **kwargs: Any) -> None:
        init(*args, **{new_names.get(name, name): value for name, value in kwargs.items()})

    signature = inspect.signature(init)
    released = (
        p.replace(name=old_names.get(name, name)) for name, p in signature.parameters.items()
    )
    vars(accepting_old_names)["__signature__"] = signature.replace(parameters=list(released))
    owner.__init__ = accepting_old_names


def _alias_of(name: str) -> property:
    return property(attrgetter(name), lambda self, value: setattr(self, name, value))
