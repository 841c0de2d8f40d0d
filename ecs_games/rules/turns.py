"""A turn as a whole: counting its changes, cancelling it, and splitting it into stages to animate."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from ecs_games.components import Cell, Position, resource
from ecs_games.components.description import is_built_in
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.events import Cancelled, Cue
from ecs_games.core.state.copying import is_immutable
from ecs_games.core.state.digest import spell_component
from ecs_games.core.state.snapshot import Snapshot
from ecs_games.core.world import World

_RESOURCES = 0
"""Stands for the resources in a table by entity, since no entity has this number."""


@resource(frozen=True, cosmetic=True)
class Turns:
    """A world has this only if its rules need the state at the start of each tick, which is slow to record."""

    can_cancel: bool = False
    counts_changes: bool = True


class Cancel(Exception):  # noqa: N818
    """Raised to leave all the rules that are running."""


class TurnObserver(Protocol):
    """Watches a turn as it is played, in order to animate it. It must not change the world."""

    def stage_ended(self) -> None:
        """One stage of the turn is over, and another may begin."""


class Turn:
    """What the rules track within one tick. Get it through `world.cache`."""

    def __init__(self, world: World) -> None:
        self.changes = world.entities.watch()
        self.opening: Snapshot | None = None
        self.observer: TurnObserver | None = None
        self.has_moved = False
        """A rule has moved an entity, and its touches have not been found yet."""
        self.python_calls = 0
        self._spent = self._depth = self._settling = self._resource_writes = 0
        self._before_python: dict[int, str] | None = None

    def begin(self, world: World, can_cancel: bool) -> None:
        self.changes.take()
        self._before_python = None
        self.opening = world.snapshot() if can_cancel else None

    def end_stage(self) -> None:
        if self.observer:
            self.observer.stage_ended()

    def progress(self, world: World) -> object:
        """A value that changes whenever an entity, a variable or a resource does."""
        self.find_python_writes(world)
        return world.entities.changes.count, world.variables.copy(), self._resource_writes

    def before_python(self, world: World) -> None:
        """An effect in Python can write to fields unnoticed, so its changes are found by comparing states."""
        self.python_calls += 1
        turns = world.resources.find(Turns)
        if self._before_python is None and (self._settling or (turns and turns.counts_changes)):
            self._before_python = writable_state(world)

    def find_python_writes(self, world: World) -> None:
        before, self._before_python = self._before_python, None
        if before is None:
            return
        for entity, state in writable_state(world).items():
            if before.get(entity, state) == state:
                continue
            if entity == _RESOURCES:
                self._resource_writes += 1
            else:
                world.entities.changes.edited((entity,))

    @property
    def is_working(self) -> bool:
        return self._depth > 0

    @contextmanager
    def working(self, until_rest: bool = False) -> Iterator["Turn"]:
        """Wrap a step, or a rule that repeats. One that repeats `until_rest` will call `progress`."""
        if self._depth > limits.NESTING:
            raise GameError(f"steps run one another over {limits.NESTING} deep; to repeat a step, settle it")
        if not self._depth:
            self._spent = 0
        self._depth += 1
        self._settling += until_rest
        try:
            yield self
        finally:
            self._depth -= 1
            self._settling -= until_rest

    def spend(self, world: World, cell: Cell | None = None) -> None:
        """Count one rewrite, or one run of a step, against the allowance of the outermost rule."""
        self._spent += 1
        most = limits.REWRITES + limits.REWRITES_PER_CELL * world.board.width * world.board.height
        if self._spent > most:
            where = f", at {cell[0]},{cell[1]}" if cell else ""
            raise GameError(
                f"this never comes to rest{where}: there were over {most:,} rewrites in a row; "
                "see that it does not undo itself, or another rule's work"
            )


def changes_this_turn(world: World) -> int:
    turn = world.cache.get(Turn)
    turn.find_python_writes(world)
    return len(turn.changes.pending())


def note_move_by_effect(world: World) -> None:
    """In a turn-based game its touches count in this turn. In real time they can wait for the next tick."""
    if world.rate == 1:
        world.cache.get(Turn).has_moved = True


def writable_state(world: World) -> dict[int, str]:
    """The mutable state of each entity, and of the game's own resources, as text to compare."""
    own_resources = (each for each in world.resources if not is_built_in(type(each)))
    state = {_RESOURCES: spell_writable(own_resources)}
    return state | {entity: spell_writable(parts.values()) for entity, parts in world.entities.tables.items()}


def spell_writable(components: Iterable[object]) -> str:
    words = []
    for each in components:
        # A value that cannot be written out is reported when a digest or a snapshot is taken.
        with suppress(GameError):
            if type(each) is not Position and not is_immutable(each):
                words.append(spell_component(each))
    return "".join(words)


def cancel_turn(world: World) -> None:
    """Restore the world as the turn began, except for the tick's number, the controls and the cues."""
    turn = world.cache.get(Turn)
    if turn.opening is None:
        return
    turn.end_stage()
    cues, controls = [event for event in world.events.log if isinstance(event, Cue)], world.controls
    world.restore(turn.opening)
    world.controls = controls
    controls.pressed = controls.clicks = controls.right_clicks = controls.drags = ()
    turn.changes.take()
    for event in (*cues, Cancelled()):
        world.emit(event)
